import { chmodSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emberForTest, eventually, expectAccessible, openWindow } from "../support/browser.ts";
import { writeFiles } from "../support/folderWith.ts";
import { git, makeClonedRepository } from "../support/repository.ts";

const CART = `import { rateFor } from "./tax.ts";

/** Prices are in cents. */
export function total(items: Item[], country: string): number {
  const net = items.reduce((sum, item) => sum + item.price, 0);
  return net * rateFor(country);
}
${Array.from({ length: 30 }, (_, index) => `export const fee${index} = ${index};`).join("\n")}
`;
const ODD_NAME = "notes/a&amp;b \u202etxt.md";
const prices = (count: number, name = "tea") =>
  Array.from({ length: count }, (_, index) => `export const ${name}${index} = ${index};\n`).join("");

const LONG_TEST_MS = 180_000;

test(
  "a diff is read, commented on, discarded and restored while its files change",
  async () => {
    const ember = emberForTest();
    const { repository } = makeClonedRepository(ember.userHome, {
      "src/cart.ts": CART,
      "src/vat.ts": prices(20),
      "deploy.sh": "echo deploying\n",
    });
    const read = (path: string) => readFileSync(join(repository, path), "utf8");
    const edited = CART.replace("item.price,", "item.price * item.count,");
    git(repository, "switch", "--create", "quantities");
    writeFiles(repository, {
      "src/cart.ts": edited,
      "src/catalog.ts": prices(5000),
      "public/bundle.js": "x=1;".repeat(100_000),
      "assets/font.bin": "\0\x01\x02",
      [ODD_NAME]: "<img src=x onerror=alert(1)>\n",
    });
    renameSync(join(repository, "src/vat.ts"), join(repository, "src/tax.ts"));
    chmodSync(join(repository, "deploy.sh"), 0o755);
    const session = await ember.shell(repository);

    const { page } = await openWindow(ember, { viewport: { width: 1440, height: 900 } });
    const { keyboard } = page;
    const diff = page.getByRole("region", { name: "Diff" });
    const line = (text: string) => diff.locator(".review-line", { hasText: text });
    const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
    const goToFile = (name: string) => page.getByRole("treeitem", { name }).click();
    const comment = page.getByRole("textbox", { name: "Your comment" });
    const edit = (files: Record<string, string>) => writeFiles(repository, files);
    await keyboard.press("Control+Shift+R");

    // What is not plain text, and what is not to be trusted.
    await diff.getByText("After · 3 bytes").waitFor();
    await line("<img src=x onerror=alert(1)>").waitFor();
    await diff.getByText("a&amp;b ‹U+202E›txt.md").waitFor();
    await diff.getByText("398,000 more characters").waitFor();
    await goToFile("deploy.sh");
    await diff.getByText("now executable").waitFor();
    await diff.getByText("from src/vat.ts").waitFor();
    expect(await diff.locator("img").count()).toBe(0);

    // Colours, changed words, and the lines between hunks.
    await goToFile("cart.ts");
    await line("item.count").locator('[data-ink="keyword"]', { hasText: "const" }).waitFor();
    expect((await line("item.count").locator("mark").allTextContents()).join("")).toBe(" * item.count");
    await button("Show what follows").click();
    await line("fee20").waitFor();

    // A draft by the keyboard outlasts a reload, and an edit above it.
    await keyboard.press("n");
    await keyboard.press("j");
    await keyboard.press("c");
    await keyboard.type("Is `count` ever **zero**? <b>");
    edit({ "src/cart.ts": `// Totals.\n${edited}` });
    await diff.getByText("Line 6", { exact: true }).waitFor();
    await keyboard.type("!");
    await page.reload();
    await page.locator("[data-pane]").waitFor();
    await keyboard.press("Control+Shift+R");
    await goToFile("cart.ts");
    expect(await comment.inputValue()).toBe("Is `count` ever **zero**? <b>!");
    await comment.press("Control+Enter");
    const thread = diff.getByRole("article", { name: "Comments on Line 6" });
    await thread.locator(".markdown", { hasText: "Is count ever zero? <b>!" }).waitFor();
    expect(await comment.count()).toBe(0);

    // Side by side, a drag over the numbers takes in several lines.
    await keyboard.press("s");
    const gutter = (text: string) =>
      line(text).and(diff.locator('[data-side="new"]')).locator(".review-gutter");
    await gutter("Prices are").dragTo(gutter("export function total"));
    await diff.getByText("Lines 4–5").waitFor();
    await expectAccessible(page);
    await keyboard.press("Escape");
    await keyboard.press("s");

    // The thread goes out of date, and is resolved from the keyboard.
    edit({
      "src/cart.ts": `// Totals.\n${CART.replace(/const net.*/, "let net = sumOf(items);")}`,
    });
    await diff.getByText("Outdated").waitFor();
    expect(await diff.locator(".review-excerpt").textContent()).toContain("item.price * item.count");
    await expectAccessible(page);
    await keyboard.press(".");
    await keyboard.press("r");
    await diff.getByText("Resolved").waitFor();

    // The line being read stays put while lines come in above it.
    await goToFile("catalog.ts");
    await diff.evaluate((list) => list.scrollBy(0, 50_000));
    const top = async () => (await line("tea2510 ").boundingBox()).y;
    const before = await top();
    edit({ "src/catalog.ts": prices(700, "coffee") + prices(5000) });
    await line("tea2510 ").getByText("3211").waitFor();
    expect(await top()).toBe(before);
    expect(await diff.locator(".review-line").count()).toBeLessThan(150);

    // A discard and a restore are each undone.
    await page
      .locator(".review-pinned")
      .getByRole("button", { name: /^Discard/ })
      .click();
    await page.getByRole("treeitem", { name: "catalog.ts" }).waitFor({ state: "detached" });
    await button("Undo the discard").click();
    await page.getByRole("treeitem", { name: "catalog.ts" }).waitFor();
    await ember.text("checkpoint", "create", "Before the rewrite", "--session", session);
    edit({ "README.md": "rewritten\n" });
    await button("Whole branch").click();
    await page.getByRole("menuitem", { name: /Before the rewrite/ }).click();
    await line("rewritten").waitFor();
    await button("Restore this checkpoint").click();
    await eventually(() => read("README.md")).toBe("hello\n");
    await button("Undo the restore").click();
    await eventually(() => read("README.md")).toBe("rewritten\n");

    // Files follow the disk.
    await page.getByRole("tab", { name: "Files" }).click();
    await page.getByText("No file is open").waitFor();
    await page.getByRole("treeitem", { name: "README.md modified" }).waitFor();
    await keyboard.press("/");
    await keyboard.type("CART src");
    await keyboard.press("Enter");
    const viewer = page.getByRole("region", { name: "src/cart.ts" });
    await viewer.locator('[data-ink="comment"]', { hasText: "// Totals." }).waitFor();
    writeFiles(repository, { "src/cart.ts": `// Sums.\n${CART}`, "src/cart.test.ts": "" });
    await viewer.getByText("// Sums.").waitFor();
    await page.getByRole("treeitem", { name: "cart.test.ts added" }).waitFor();
    await expectAccessible(page);

    // A file that is unticked stays out of the commit.
    await viewer.focus();
    await keyboard.press("4");
    await page.getByRole("checkbox", { name: /cart\.test\.ts/ }).waitFor();
    await page.getByRole("checkbox", { name: /README/ }).uncheck();
    await page.getByRole("textbox", { name: "Commit message" }).fill("Count the items");
    await keyboard.press("Control+Enter");
    await eventually(() => git(repository, "--no-optional-locks", "status", "--short")).toBe("M README.md");
    await keyboard.press("Escape");

    await page.getByRole("tab", { name: "Checks" }).click();
    await page.getByRole("heading", { name: "The GitHub CLI is not installed" }).waitFor();
  },
  LONG_TEST_MS,
);
