import * as Effect from "effect/Effect";
import { Attachments } from "../../services/Attachments.ts";
import { Hooks } from "../../services/Hooks.ts";
import { Panes } from "../../services/Panes.ts";
import { Processes } from "../../services/Processes.ts";
import { findAgent, noSuchAgent } from "../agents/list.ts";
import type { LaunchPlan } from "../domain/attach/commands.ts";
import { badUsage, failed } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import type { Environment } from "../domain/host/localProtocol.ts";
import { canPassThroughCmd, cmdArguments, isBatchFile } from "../domain/process/batchFile.ts";
import type { Handlers } from "./handlers.ts";

const callersPane = Effect.fnUntraced(function* (caller: Caller) {
  const panes = yield* Panes;
  const pane = caller.pane && panes.find(caller.pane);
  return (
    pane || (yield* failed("This is for shims and hooks inside an Ember session. Start the agent there."))
  );
});

/** For a shim that starts the agent as a child. The cleaned `PATH` has no shims on it. */
const wholeCommand = Effect.fnUntraced(function* (
  program: string,
  args: ReadonlyArray<string>,
  cwd: string,
  callers: Environment,
) {
  const processes = yield* Processes;
  const environment = yield* processes.environment(callers);
  const launch = yield* processes.prepare({ program, args, cwd, environment });
  if (!isBatchFile(launch.file)) {
    return { file: launch.file, args: launch.args, verbatim: false };
  }
  if (!canPassThroughCmd(launch.args)) {
    return yield* failed(`${launch.file} cannot be given an argument with a line break. Remove the break.`);
  }
  return {
    file: callers.ComSpec ?? "cmd.exe",
    args: [cmdArguments(launch.file, launch.args)],
    verbatim: true,
  };
});

export const attachHandlers: Handlers<Attachments | Hooks | Panes | Processes> = {
  "attach launch": Effect.fnUntraced(function* ({ agent: id, pid, program, args }, caller) {
    const pane = yield* callersPane(caller);
    const agent = findAgent(id);
    if (!agent) {
      return yield* badUsage(noSuchAgent(id));
    }

    const cwd = caller.cwd ?? pane.facts().cwd;
    const environment = caller.environment ?? {};
    const attachments = yield* Attachments;
    const attachment = yield* attachments.plan(agent, { args, cwd, environment });
    if (!attachment) {
      return null;
    }

    const { lastArgs } = attachment;
    const additions: LaunchPlan = { args: attachment.args, lastArgs, environment: attachment.environment };
    const plan = program
      ? {
          ...additions,
          command: yield* wholeCommand(program, [...attachment.args, ...args, ...lastArgs], cwd, environment),
        }
      : additions;

    const hooks = yield* Hooks;
    yield* hooks.listen(pane, agent, attachment, pid);
    return plan;
  }),

  "attach hook": Effect.fnUntraced(function* ({ launch, event, payload }, caller) {
    const hooks = yield* Hooks;
    yield* hooks.report(yield* callersPane(caller), launch, event, payload);
    return {};
  }),
};
