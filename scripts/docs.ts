/** Rewrites the tables in `docs/` that derive from the code. With `--check`, it only says which are stale. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "./build/paths.ts";
import { commandsTable } from "./docs/commands.ts";
import { keysTable } from "./docs/keys.ts";
import { limitsTable } from "./docs/limits.ts";
import { settingsTable } from "./docs/settings.ts";
import { themesTable } from "./docs/themes.ts";
import { toolsTable } from "./docs/tools.ts";

const GENERATED = /(?<=<!-- npm run docs -->\n)[\s\S]*?(?=<!-- end -->)/;

const tables: Readonly<Record<string, () => string>> = {
  "commands.md": commandsTable,
  "keys.md": keysTable,
  "limits.md": limitsTable,
  "settings.md": settingsTable,
  "appearance.md": themesTable,
  "mcp.md": toolsTable,
};

for (const [name, table] of Object.entries(tables)) {
  const file = join(projectRoot, "docs", name);
  const present = readFileSync(file, "utf8");
  const wanted = present.replace(GENERATED, () => `${table()}\n`);

  if (!process.argv.includes("--check")) {
    writeFileSync(file, wanted);
  } else if (wanted !== present) {
    console.error(`docs/${name} is out of date. Run \`npm run docs\`.`);
    process.exitCode = 1;
  }
}
