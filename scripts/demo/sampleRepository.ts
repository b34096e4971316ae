import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import type { ScratchEmber } from "../../test/support/scratchEmber.ts";
import { projectRoot } from "../build/paths.ts";

const GIT_CONFIG = `[user]
  name = Ember demo
  email = demo@example.invalid
[init]
  defaultBranch = main
[core]
  pager = cat
`;

const COMMITS = [
  { subject: "List the teas", paths: ["package.json", "README.md", "src/catalog.js"] },
  { subject: "Add the cart, with discounts", paths: ["src/cart.js", "test"] },
  { subject: "Add search and shipping", paths: ["."] },
];

/** Copies the sample into `folder`, and gives it a short history. */
export function createSampleRepository(folder: string, { userHome, environment }: ScratchEmber): void {
  const program = which.sync("git", { nothrow: true });
  if (program === null) {
    throw new Error("The demo needs git. Install it, and run this again.");
  }

  cpSync(join(projectRoot, "resources", "demo", "shop"), folder, { recursive: true });
  writeFileSync(join(userHome, ".gitconfig"), GIT_CONFIG);
  const env = { ...environment, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...words: string[]) => execFileSync(program, words, { cwd: folder, env, stdio: "pipe" });

  git("init");
  for (const { subject, paths } of COMMITS) {
    git("add", ...paths);
    git("commit", "--message", subject);
  }
}
