import { resolve } from "node:path";
import * as Effect from "effect/Effect";
import { Attachments } from "../../services/Attachments.ts";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import type { PaneProgram } from "../../services/Panes.ts";
import { type FolderNotFound, Processes, ProgramNotFound } from "../../services/Processes.ts";
import { ProfileNotFound, type TerminalProgram, type VariablesOf } from "../../services/Terminals.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import type { Profile, Settings } from "../../src/domain/config/settings.ts";
import { notInstalled } from "../../src/domain/run/errors.ts";
import { isBareShell } from "../../src/domain/status/recognise.ts";
import { expandHome } from "../../src/domain/text/expandHome.ts";
import { lastName } from "../../src/domain/text/lastName.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";

export interface ProgramRequest {
  readonly program: TerminalProgram;
  readonly folder?: string | undefined;
  /** Without a caller, or for one in a window, the environment is a login shell's. */
  readonly caller?: Caller | undefined;
  /** For an agent, the conversation to resume. */
  readonly conversation?: string | undefined;
}

export type PlanProgram = (
  request: ProgramRequest,
) => Effect.Effect<PaneProgram, ProfileNotFound | ProgramNotFound | FolderNotFound>;

function findProfile(settings: Settings, name: string): Effect.Effect<Profile | undefined, ProfileNotFound> {
  const profiles = Object.entries(settings.profiles);
  const found =
    profiles.find(([known]) => known === name) ??
    profiles.find(([known]) => known.toLowerCase() === name.toLowerCase());
  if (name === "" || found !== undefined) {
    return Effect.succeed(found?.[1]);
  }

  const names = profiles.map(([known]) => oneLine(known, 40)).join(", ");
  const next = names === "" ? 'Add it under "profiles" in config.json.' : `Use one of: ${names}.`;
  return Effect.fail(new ProfileNotFound({ message: `There is no profile "${oneLine(name, 40)}". ${next}` }));
}

/** Works out exactly what to start for a request: the file, its arguments, folder and environment. */
export const makePlanProgram = (
  variableSources: ReadonlyArray<VariablesOf>,
): Effect.Effect<PlanProgram, never, Attachments | Config | Home | Processes> =>
  Effect.gen(function* () {
    const { userHome } = yield* Home;
    const attachments = yield* Attachments;
    const config = yield* Config;
    const processes = yield* Processes;

    /** A folder's variables are cleaned too, so that a `PATH` among them keeps Ember's launchers. */
    const environmentIn = Effect.fnUntraced(function* (folder: string, caller: Caller | undefined) {
      let environment = yield* processes.environment(caller?.environment);
      for (const variablesOf of variableSources) {
        const variables = yield* variablesOf(folder);
        if (Object.keys(variables).length > 0) {
          environment = yield* processes.environment({ ...environment, ...variables });
        }
      }
      return environment;
    });

    return Effect.fnUntraced(function* ({ program: wanted, folder, caller, conversation }) {
      const settings = yield* config.settings;
      const profileName = wanted.kind === "shell" ? (wanted.profile ?? settings.shell.profile) : "";
      const profile = yield* findProfile(settings, profileName);

      const callersFolder = caller?.cwd ?? undefined;
      const typedFolder = folder ?? profile?.cwd ?? callersFolder ?? settings.shell.folder;
      const cwd = resolve(callersFolder ?? userHome, expandHome(typedFolder, userHome));
      const environment = {
        ...(yield* environmentIn(cwd, caller)),
        ...profile?.env,
        PWD: cwd,
      };

      if (wanted.kind === "agent") {
        const { agent, args } = wanted;
        const program = agent.programs[0] ?? agent.id;
        const { message } = notInstalled(agent, process.platform);
        const launch = yield* processes
          .prepare({ program, args, cwd, environment })
          .pipe(Effect.catchTag("ProgramNotFound", () => new ProgramNotFound({ program, message })));
        const held = wanted.planning ? yield* attachments.toPlanning(agent, launch) : launch;
        const attached = yield* attachments.toAgent(agent, held, conversation);
        return { launch: attached, kind: "program", name: agent.name, agent };
      }

      const fromProfile = profile && {
        program: expandHome(profile.command, userHome),
        args: profile.args ?? [],
      };
      const { program, args } =
        wanted.kind === "command" ? wanted : (fromProfile ?? (yield* processes.userShell(environment)));
      const launch = yield* attachments.toShell(
        yield* processes.prepare({ program, args, cwd, environment }),
      );
      const isShell = (wanted.kind === "shell" && profile === undefined) || isBareShell([program, ...args]);
      return { launch, kind: isShell ? "shell" : "program", name: lastName(program).replace(/\.exe$/i, "") };
    });
  });
