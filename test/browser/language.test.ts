import { expect, test } from "vitest";
import { emberForTest, eventually, openWindow } from "../support/browser.ts";

test("the window follows the system's language, then the setting, with no reload", async () => {
  const ember = emberForTest();
  await ember.shell();
  const { page } = await openWindow(ember, { locale: "ru-RU" });
  const language = () => page.locator("html").getAttribute("lang");
  const sidebar = page.locator(".sidebar");

  expect(await language()).toBe("ru");
  expect(await sidebar.textContent()).toContain("Заметки");

  // The host refuses this in English, and the window says so in its own language.
  await page.keyboard.press("Control+Shift+Semicolon");
  await eventually(() => page.locator(".toast").textContent()).toMatch(/^[А-Я].*voice\.whisperModel/);

  await page.evaluate(() => {
    window.isSamePage = true;
  });
  await ember.text("settings", "window");
  await page.getByRole("radio", { name: "Ελληνικά" }).click();
  await eventually(() => sidebar.textContent()).toContain("Σημειώσεις");
  expect(await language()).toBe("el");
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);

  await page.getByRole("searchbox").fill("γλώσσα");
  await page.locator('[data-setting="window.language"]').waitFor();
});
