import * as Effect from "effect/Effect";
import { Home } from "../../services/Home.ts";
import { Processes } from "../../services/Processes.ts";
import { failed } from "../domain/commands/CommandError.ts";
import { fontLister, readFamilies } from "../domain/fonts/listing.ts";
import type { Handlers } from "./handlers.ts";

/** The first listing after fonts are installed rebuilds the system's cache. */
const TIMEOUT_MILLISECONDS = 30_000;

export const fontHandlers: Handlers<Home | Processes> = {
  fonts: Effect.fnUntraced(function* () {
    const processes = yield* Processes;
    const { userHome } = yield* Home;
    const lister = fontLister(process.platform);
    const missing = `Cannot list the fonts: ${lister.program} is not installed. A font can still be set by its name.`;

    const launch = yield* processes
      .prepare({ ...lister, cwd: userHome, environment: yield* processes.environment() })
      .pipe(Effect.catchTag("ProgramNotFound", () => failed(missing)));
    const { exit, stdout } = yield* processes.run(launch, TIMEOUT_MILLISECONDS);
    if (exit.code !== 0) {
      return yield* failed(
        `Cannot list the fonts: ${lister.program} failed. A font can still be set by its name.`,
      );
    }
    return readFamilies(stdout).map((family) => ({ family }));
  }),
};
