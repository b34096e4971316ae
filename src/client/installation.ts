import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type HomePaths, homePaths } from "../domain/host/homePaths.ts";
import type { Build, Environment } from "../domain/host/localProtocol.ts";

/** Which Ember a client is, and which home it uses. */
export interface Installation {
  readonly paths: HomePaths;
  readonly userHome: string;
  readonly environment: Environment;
  readonly build: Build;
  /** The folder of built files. */
  readonly distribution: string;
}

export function readInstallation(distribution: string): Installation {
  return {
    paths: homePaths(process.env.EMBER_HOME, homedir()),
    userHome: homedir(),
    environment: process.env as Environment,
    build: JSON.parse(readFileSync(join(distribution, "build.json"), "utf8")) as Build,
    distribution,
  };
}
