import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { valueAt } from "../../src/domain/config/paths.ts";
import { defaultSettings } from "../../src/domain/config/settings.ts";
import { describeAllowed, listSettings } from "../../src/domain/config/shape.ts";
import { builtInThemes } from "../../src/domain/theme/catalog.ts";

const GENERATED = /(?<=<!-- generated -->\n)[\s\S]*?(?=<!-- end -->)/;

function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("");
}

function settingsTable() {
  const rows = listSettings().map(({ path, shape }) => [
    `\`${path.join(".")}\``,
    `\`${JSON.stringify(valueAt(defaultSettings, path))}\``,
    describeAllowed(shape).replace(/^(one of|a number from) /, ""),
    shape.description,
  ]);
  return table(["Setting", "Default", "Allowed", "Meaning"], rows);
}

function themesTable() {
  const rows = [...Map.groupBy(builtInThemes, (theme) => theme.credit)].map(([credit, themes]) => [
    credit ? `[${credit.project}](${credit.url})` : "Ember",
    themes.map(({ name }) => name).join(", "),
    credit?.author ?? "",
    credit?.licence ?? "MIT",
  ]);
  return table(["Project", "Themes", "By", "Licence"], rows);
}

test.each([
  ["settings.md", settingsTable],
  ["themes.md", themesTable],
])(
  "docs/%s is current; `npx vitest run settingsDocs --update` rewrites its table",
  async (name, generate) => {
    const file = fileURLToPath(new URL(`../../docs/${name}`, import.meta.url));
    await expect(readFileSync(file, "utf8").replace(GENERATED, generate)).toMatchFileSnapshot(file);
  },
);
