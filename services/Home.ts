import * as Context from "effect/Context";
import type { HomePaths } from "../src/domain/host/homePaths.ts";
import type { Build, Environment } from "../src/domain/host/localProtocol.ts";

/** Where this Ember lives. An entry point reads it from the process; a test makes one up. */
export class Home extends Context.Service<
  Home,
  {
    readonly paths: HomePaths;
    readonly userHome: string;
    /** The environment that this process was started with. */
    readonly environment: Environment;
    readonly build: Build;
    /** The folder of built files that this process runs from. */
    readonly distribution: string;
  }
>()("ember/Home") {}
