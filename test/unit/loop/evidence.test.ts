import { createTwoFilesPatch } from "diff";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { among } from "../../../src/domain/loop/run/changes.ts";
import { CheckOutput } from "../../../src/domain/loop/run/checkResults.ts";
import { clipDiff, filePatches } from "../../../src/domain/loop/run/patch.ts";
import { lessonsIn } from "../../../src/domain/loop/run/prompts.ts";
import { weakenedTests } from "../../../src/domain/loop/run/weakenedTests.ts";

function diff(path: string, before: string, after: string): string {
  const hunks = createTwoFilesPatch(path, path, before && `${before}\n`, after && `${after}\n`).replace(
    /^.*?(?=@@)/s,
    "",
  );
  const mode = before === "" ? "new file mode 100644\n" : after === "" ? "deleted file mode 100644\n" : "";
  return `diff --git a/${path} b/${path}\n${mode}--- a/${path}\n+++ b/${path}\n${hunks}`;
}

describe("tests that look weakened", () => {
  it.each([
    ["src/my cart.test.ts", "it('adds')", "", "src/my cart.test.ts: this test file was deleted"],
    ["cart.spec.js", "it('adds', f)", "it.skip('adds', f)", "tests are skipped"],
    ["cart.spec.js", "a\nit('adds', f)", "a", "1 test removed"],
    [
      "test/cart.js",
      "expect(sum).toBe(3)",
      "expect(sum).toBeDefined()",
      "1 assertion removed or changed, as in: expect(sum).toBe(3)",
    ],
    ["test/cart.js", "assert(ok)", "// assert(ok)", "1 assertion removed"],
    ["test_cart.py", "def test_a():", "@pytest.mark.xfail\ndef test_a():", "tests are skipped"],
    ["cart_test.go", 'a\nt.Fatal("no")', "a", "1 assertion removed"],
    ["CartTest.java", "void a()", "@Disabled\nvoid a()", "tests are skipped"],
    ["src/cart.rs", "a\n#[test]\nfn adds() {}", "a", "a test or an assertion was removed"],
    ["__snapshots__/cart.snap", "total: 3", "total: 4", "1 line of a test removed or changed"],
    ["package.json", '"test": "vitest",', '"test": "true",', "what a check runs was changed"],
    ["vitest.config.ts", "a", "b", "it configures the checks"],
    ["scripts/verify.sh", "node all.js", "exit 0", "a check runs this file"],
    ["src/cart.ts", "a", "// @ts-nocheck\na", "a checker is silenced"],
  ])("%s: %j to %j", (path, before, after, sign) => {
    expect(weakenedTests(diff(path, before, after), ["sh ./scripts/verify.sh"]).join("\n")).toContain(sign);
  });

  it.each([
    ["cart.test.ts", "", "it('adds')\nexpect(1)"],
    ["cart.test.ts", "it('adds')", "it('adds')\nit('removes')"],
    ["cart.test.ts", "expect(a)\nexpect(b)", "  expect(b)\n  expect(a)"],
    ["src/latest.ts", "assert(old)", "assert(new)"],
    ["package.json", '"left-pad": "1"', '"left-pad": "2"'],
  ])("not %s: %j to %j", (path, before, after) => {
    expect(weakenedTests(diff(path, before, after), ["npm test"])).toEqual([]);
  });

  it("include one that was renamed out of the suite", () => {
    const renamed =
      "diff --git a/a.test.js b/a.old\nsimilarity index 100%\nrename from a.test.js\nrename to a.old\n";
    expect(weakenedTests(renamed, [])).toEqual([expect.stringContaining("renamed to a.old")]);
  });
});

describe("a diff that is too long", () => {
  it("keeps every file, cuts only the largest, and says so", () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 6000 }), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(sizes, (lengths) => {
        const patches = lengths.map((length, index) => diff(`file${index}`, "", "x".repeat(length)));
        const clipped = clipDiff(patches.join(""), 6000);
        expect(filePatches(clipped).map(({ path }) => path)).toEqual(
          lengths.map((_, index) => `file${index}`),
        );
        expect(clipped.length).toBeLessThan(6000 + 60 * lengths.length);
        expect(clipped.includes("[Cut here")).toBe(patches.join("").length > 6000);
        for (const small of patches.filter((patch) => patch.length <= 6000 / lengths.length)) {
          expect(clipped).toContain(small);
        }
      }),
      { seed: 10, numRuns: 100 },
    );
  });
});

it("keeps both ends of a check's output, without its colours", () => {
  const output = new CheckOutput();
  for (const text of ["\x1b[31mfirst error\x1b[0m\n", ...Array(1000).fill("x".repeat(999)), "\n3 failed\n"]) {
    output.add(text);
  }
  expect(output.text()).toMatch(/^first error\nx+\n\[\d+ characters are left out here\.\]\nx+\n3 failed$/);
  expect(output.text().length).toBeLessThan(20_000);
});

it("reads lessons as models write them", () => {
  const reply =
    "I LEARNED: no\r\nLEARNED: one\r\n- **Learned:** two\n**LEARNED**: три\nLEARNED: nothing new.\nLEARNED:\n";
  expect(lessonsIn(reply)).toEqual(["one", "two", "три"]);
});

it("tells a file in an ignored folder from one whose name starts alike", () => {
  expect(["dist/a/b.js", "dist.js", ".env", ".env.example"].map(among(["dist/", ".env"]))).toEqual([
    true,
    false,
    true,
    false,
  ]);
});
