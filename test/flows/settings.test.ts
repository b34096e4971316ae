import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterEach, beforeEach, expect, test } from "vitest";
import which from "which";
import { type ScratchEmber, scratchEmber } from "../support/scratchEmber.ts";

const fixture = (name) => fileURLToPath(new URL(`../fixtures/themes/${name}`, import.meta.url));

let ember: ScratchEmber;
beforeEach(() => {
  ember = scratchEmber();
});
afterEach(() => ember.dispose());

async function refusal(...words) {
  const { code, stderr } = await ember.run(words);
  expect(code).toBe(1);
  return stderr;
}

test("set, get and unset work with no host, and a wrong value is refused with the allowed ones", async () => {
  expect(await ember.json("set", "Font.Size", "15")).toEqual({ path: "font.size", value: 15 });
  expect(await refusal("set", "font.size", "150")).toContain("a number from 6 to 72");
  expect(await refusal("set", "window.material", "glass")).toContain("acrylic, mica, tabbed, none");
  expect(await refusal("set", "agent.default", "clod")).toContain("claude");
  expect(await refusal("get", "font.szie")).toContain("Did you mean font.size?");
  expect(await ember.text("get", "font.size")).toBe("15");
  expect(await ember.json("unset", "font.size")).toEqual({ path: "font.size", value: 13 });
  expect((await ember.json("host", "status")).running).toBe(false);
});

test("get gives the last good value while the file is wrong, and says so", async () => {
  await ember.text("set", "font.size", "15");
  writeFileSync(join(ember.emberHome, "config.json"), '{\n"font": { "size": 1600 } }');
  const { code, stdout, stderr } = await ember.run(["get", "font.size"]);
  expect([code, stdout.trim()]).toEqual([0, "15"]);
  expect(stderr).toContain("line 2: font.size must be");
});

test("each side remembers its theme", async () => {
  expect(await ember.json("theme", "mocha")).toEqual({ name: "Catppuccin Mocha", dark: true });
  await ember.text("theme", "rose", "pine", "dawn");
  expect(await ember.text("mode")).toBe("night");
  expect(await ember.text("theme")).toBe("Catppuccin Mocha");
  await ember.text("mode", "day");
  expect(await ember.text("theme")).toBe("Rosé Pine Dawn");
  expect(await refusal("theme", "gruvbox")).toContain("Gruvbox Dark or Gruvbox Light");
});

test("a theme is imported, listed, used and removed", async () => {
  expect(await ember.json("theme", "import", fixture("settings.json"))).toEqual([
    { name: "Lagoon", dark: true },
    { name: "Sand v1.2", dark: false },
  ]);
  expect(await ember.json("theme", "--list")).toContainEqual({ name: "Sand v1.2", dark: false });

  const clash = ["theme", "import", fixture("harbour"), "--name", "lagoon"];
  expect(await refusal(...clash)).toContain("--replace");
  expect(await ember.json(...clash, "--replace")).toEqual([{ name: "Lagoon", dark: true }]);

  await ember.text("theme", "Sand v1.2");
  await ember.text("theme", "remove", "sand v1.2");
  expect(await ember.text("theme")).toBe("Ember Day");
  expect(Object.keys(await ember.json("get", "themes"))).toEqual(["Lagoon"]);
});

test("a program that asks for the background colour gets that of an imported theme", async () => {
  writeFileSync(join(ember.userHome, "ink"), "background = #102030\nforeground = #ffffff\n");
  await ember.text("theme", "import", "ink");
  await ember.text("theme", "ink");
  const session = await ember.shell();
  await ember.text("type", session, "printf '\\033]11;?\\007'; cat", "--enter");
  await ember.text("wait", session, "--text", "rgb:1010/2020/3030", "--timeout", "30");
  expect(readFileSync(join(ember.emberHome, "config.json"), "utf8")).toContain('"background": "#102030"');
});

const fontconfig = process.platform === "linux" ? which.sync("fc-list", { nothrow: true }) : null;

test.skipIf(!fontconfig)("fonts says when it cannot list, and otherwise gives each family once", async () => {
  expect(await refusal("fonts")).toContain("fc-list is not installed");
  symlinkSync(fontconfig, join(ember.bin, "fc-list"));
  const families = (await ember.json("fonts")).map(({ family }) => family);
  expect(families.length).toBeGreaterThan(0);
  expect(new Set(families).size).toBe(families.length);
});
