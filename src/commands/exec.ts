import * as Effect from "effect/Effect";
import type * as Path from "effect/Path";
import * as Stream from "effect/Stream";
import type { Home } from "../../services/Home.ts";
import { type CommandResult, Jobs } from "../../services/Jobs.ts";
import type { Pane } from "../../services/Panes.ts";
import { Processes } from "../../services/Processes.ts";
import { type Session, Sessions } from "../../services/Sessions.ts";
import { Terminals } from "../../services/Terminals.ts";
import { Windows } from "../../services/Windows.ts";
import { badUsage } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { limits } from "../domain/limits.ts";
import { commandArguments } from "../domain/process/shells.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { isOver } from "../domain/work/job.ts";
import { isSameOwner, type Owner } from "../domain/work/owner.ts";
import { awaitJob, checkPatience, requireOwner } from "./delegation.ts";
import type { Handlers } from "./handlers.ts";
import { resolveTypedPath } from "./resolveTypedPath.ts";
import { environmentFor, startSession } from "./startSession.ts";

/** A shell that shows nothing for this long gets its line anyway, as it would from someone typing ahead. */
const PROMPT_WAIT = "5 seconds";

const NAME_CHARACTERS = 60;

/** Nobody may be there to quit a pager. */
const NO_PAGER = { PAGER: "cat", GIT_PAGER: "cat" };

const typeIntoShell = Effect.fnUntraced(function* (line: string, folder: string, caller: Caller) {
  if (line.trim() === "" || /\p{Cc}/u.test(line)) {
    return yield* badUsage("Give one line, with no tab or other control character. Put more in a script.");
  }

  const { id, driver, updates } = yield* startSession({ program: { kind: "shell" }, folder, caller });
  const shown = updates.pipe(
    Stream.mapEffect(() => driver.read()),
    Stream.takeUntil((screen) => screen.trim() !== ""),
  );
  yield* Effect.timeoutOption(Stream.runDrain(shown), PROMPT_WAIT);
  (yield* (yield* Terminals).find(id)).activePane().type(`${line}\r`);
  return { id };
});

/** Each line takes at least one character, so this many are more than a report holds. */
const resultOf = Effect.fnUntraced(function* (session: Session, pane: Pane): Effect.fn.Return<CommandResult> {
  yield* Stream.runDrain(Stream.takeUntil(session.updates, () => pane.facts().exit !== null));
  const { exit } = pane.facts();
  if (exit === null) {
    return yield* Effect.never;
  }
  const lines = yield* pane.lastLines(limits.reportCharacters + limits.rows);
  return { exitCode: exit.signal === null ? exit.code : null, output: lines.join("\n") };
});

/** An agent that runs many commands must not fill the sidebar. Their jobs still have the output. */
const closeSpent = Effect.fnUntraced(function* (owner: Owner) {
  const sessions = yield* Sessions;
  const shown = (yield* (yield* Windows).presences).map(({ session }) => session);
  const spent = (yield* (yield* Jobs).list)
    .filter((job) => job.kind === "command" && isOver(job) && isSameOwner(job.owner, owner))
    .map(({ session }) => session);

  for (const session of yield* sessions.list) {
    const { id, status, panes } = session.card();
    if (spent.includes(id) && !shown.includes(id) && status.state === "exited" && panes.length === 1) {
      yield* sessions.close(id);
    }
  }
});

/** The shell runs this line alone, so the exit code is exact whether or not it reports its commands. */
const startJob = Effect.fnUntraced(function* (line: string, folder: string, caller: Caller) {
  if (line.trim() === "" || line.includes("\0") || line.length > limits.commandCharacters) {
    const most = limits.commandCharacters.toLocaleString("en");
    return yield* badUsage(
      `Give a command of at most ${most} characters, with no NUL. Put more in a script.`,
    );
  }

  const owner = yield* requireOwner(caller);
  const environment = { ...caller.environment, ...NO_PAGER };
  const { program } = yield* (yield* Processes).userShell(environment);
  const session = yield* startSession({
    program: { kind: "command", program, args: commandArguments(program, line) },
    folder,
    name: oneLine(line, NAME_CHARACTERS),
    caller: { ...caller, environment },
  });
  if (owner.kind !== "person") {
    yield* closeSpent(owner);
  }

  const pane = (yield* (yield* Terminals).find(session.id)).activePane();
  return yield* (yield* Jobs).followCommand(owner, session, line, resultOf(session, pane));
}, Effect.uninterruptible);

type Needs = Home | Jobs | Path.Path | Processes | Sessions | Terminals | Windows;

export const execHandlers: Handlers<Needs> = {
  exec: Effect.fnUntraced(function* (input, caller) {
    yield* checkPatience(input);
    const folder = yield* resolveTypedPath(input.dir, caller);
    if (!input.wait) {
      return yield* typeIntoShell(input.line, folder, caller);
    }

    const job = yield* startJob(input.line, folder, {
      ...caller,
      environment: yield* environmentFor(caller),
    });
    return { id: job.session, ...(yield* awaitJob(caller, job, input.timeout)) };
  }),
};
