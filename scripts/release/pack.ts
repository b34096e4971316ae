import { spawnSync } from "node:child_process";
import { join } from "node:path";
import packageJson from "../../package.json" with { type: "json" };
import { buildIfStale } from "../build/distribution.ts";
import { distribution, projectRoot } from "../build/paths.ts";
import { runOrExit } from "../setup/runOrExit.ts";
import { type Publisher, stage } from "./stage.ts";
import { electronBuilder, installTools } from "./tools.ts";

/** electron-builder.yml names it too. */
export const STAGE = join(projectRoot, "release", "stage");

function publisher(): Publisher {
  const lastAuthor = spawnSync("git", ["log", "-1", "--format=%ae"], { cwd: projectRoot, encoding: "utf8" });
  return {
    homepage: process.env.EMBER_HOMEPAGE || undefined,
    email: process.env.EMBER_MAINTAINER_EMAIL || lastAuthor.stdout?.trim() || undefined,
  };
}

/** A secret that does not exist reaches a workflow as "", which electron-builder would take for a path. */
function withoutEmpty(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(environment).filter(([, value]) => value !== ""));
}

/** Builds, stages and packs Ember for this system. `words` go to electron-builder. */
export async function pack(words: ReadonlyArray<string>): Promise<void> {
  installTools();
  await buildIfStale(distribution);
  await stage(distribution, STAGE, publisher());

  const environment = withoutEmpty(process.env);
  // Apple's processors run nothing unsigned, and setting the fuses breaks Electron's own signature.
  const hasCertificate = environment.CSC_LINK !== undefined || environment.CSC_NAME !== undefined;
  const adHoc = process.platform === "darwin" && !hasCertificate ? ["--config.mac.identity=-"] : [];
  const version = `--config.electronVersion=${packageJson.dependencies.electron}`;

  const builder = [process.execPath, electronBuilder(), "--publish=never", version, ...adHoc, ...words];
  runOrExit(builder, projectRoot, environment);
}
