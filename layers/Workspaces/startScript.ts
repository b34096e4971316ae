/** Starts one of a repository's scripts in a workspace, with the variables that it is promised. */

import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { Processes } from "../../services/Processes.ts";
import type { Session } from "../../services/Sessions.ts";
import { Terminals } from "../../services/Terminals.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import { personsEnvironment } from "../../src/domain/commands/caller.ts";
import { limits } from "../../src/domain/limits.ts";
import { commandArguments, programName } from "../../src/domain/process/shells.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import type { WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import { SETTINGS_FILES, type ShownSettings } from "../../src/domain/workspace/settings.ts";
import { defaultBranch } from "./base.ts";
import { refusal } from "./disk.ts";
import { gitIn } from "./repository.ts";
import { shownSettings } from "./settingsFile.ts";

/** The file's own variables count only once they are trusted. */
export const variablesOf = Effect.fnUntraced(function* (
  record: WorkspaceRecord,
  settings: ShownSettings | undefined,
) {
  const git = yield* gitIn(record.path, record.project, undefined, "guarded");
  const values = {
    WORKSPACE_NAME: record.name,
    WORKSPACE_PATH: record.path,
    ROOT_PATH: record.project,
    DEFAULT_BRANCH: yield* Effect.orElseSucceed(defaultBranch(git, record.remote), () => record.base.branch),
    PORT: String(record.port),
  };
  const prefixes = ["EMBER", SETTINGS_FILES.find(({ file }) => file === settings?.file)?.prefix ?? "EMBER"];
  const own = prefixes.flatMap((prefix) =>
    Object.entries(values).map(([name, value]) => [`${prefix}_${name}`, value] as const),
  );
  return { ...(settings?.isTrusted ? settings.variables : {}), ...Object.fromEntries(own) };
});

export const startScript = Effect.fnUntraced(function* (
  record: WorkspaceRecord,
  settings: ShownSettings,
  name: string,
  command: string,
  caller: Caller,
) {
  if (!settings.isTrusted) {
    return yield* refusal(
      `You have not trusted the scripts in ${settings.file} as they now are. Read them with \`ember workspace settings\`, then add --trust.`,
    );
  }
  const processes = yield* Processes;
  const inherited = yield* processes.environment(personsEnvironment(caller));
  const shell = (yield* processes.userShell(inherited)).program;
  // A repository's scripts are written for a POSIX shell, whichever one its user lives in.
  const program =
    process.platform === "win32" || /^(?:ba|z|k|da)?sh$/.test(programName(shell)) ? shell : "sh";
  return yield* (yield* Terminals).create({
    program: { kind: "command", program, args: commandArguments(program, command) },
    folder: record.path,
    name: oneLine(name, limits.nameCharacters),
    caller: { ...caller, environment: { ...inherited, ...(yield* variablesOf(record, settings)) } },
  });
});

/** False too if its card is closed first. */
export const succeeds = Effect.fnUntraced(
  function* (session: Session) {
    const pane = (yield* (yield* Terminals).find(session.id)).activePane();
    yield* Stream.runDrain(Stream.takeUntil(session.updates, () => pane.facts().exit !== null));
    const { exit } = pane.facts();
    return exit?.code === 0 && !exit.signal;
  },
  Effect.orElseSucceed(() => false),
);

export const runArchiveScript = Effect.fnUntraced(function* (record: WorkspaceRecord, caller: Caller) {
  const settings = yield* Effect.mapError(shownSettings(record), ({ message }) =>
    refusal(`${message} Or add --skip-script.`),
  );
  if (settings.archive === null) {
    return [];
  }
  if (!settings.isTrusted) {
    return ["Its archive script was not run, since you have not trusted it."];
  }
  const session = yield* startScript(record, settings, "archive", settings.archive, caller);
  const duration = limits.archiveScriptMinutes * MINUTE_MILLISECONDS;
  if (!(yield* Effect.timeoutOrElse(succeeds(session), { duration, orElse: () => Effect.succeed(false) }))) {
    return yield* refusal(
      `The archive script did not succeed, so the workspace stays. See session ${session.id}, or add --skip-script.`,
    );
  }
  return [];
});
