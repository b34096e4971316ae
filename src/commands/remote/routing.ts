/**
 * Sends a command to the machine that its session, pane or document is on. It sits behind the gate, so an
 * agent's call is judged here first. A command that is not named here works through the session's driver.
 */

import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { Home } from "../../../services/Home.ts";
import { Remotes } from "../../../services/Remotes.ts";
import { Sessions } from "../../../services/Sessions.ts";
import { failed, timedOut } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import type { CommandInput, CommandName, CommandOutput } from "../../domain/commands/table.ts";
import { readRemoteId } from "../../domain/remote/ids.ts";
import { placeOf, remoteFolder, seemingMachine } from "../../domain/remote/place.ts";
import { ownTime } from "../../domain/remote/received.ts";
import type { Failure, Handlers } from "../handlers.ts";
import type { HostServices } from "../hostHandlers.ts";
import { lookingAtWindow } from "../pane.ts";
import { type PaneTarget, resolveTarget } from "../resolvePane.ts";
import { callFor, readResult, runThere } from "./runThere.ts";
import { execThere, newThere, spawnThere } from "./startThere.ts";

/** These name a session or one of its panes, or mean the caller's. */
// biome-ignore format: a word list
const BY_SESSION = [
  "read", "type", "key", "close", "split", "pane list", "pane focus", "pane resize", "pane sizes", "pane close",
  "zoom", "broadcast", "clear", "block list", "block output", "permissions", "permissions revoke",
  "chat send", "chat unqueue", "chat stop", "chat retry", "chat allow", "chat refuse", "chat answer",
  "chat approve", "chat revise", "chat mode", "chat model", "chat thinking", "chat draft", "chat history",
  "chat files", "chat attach", "chat image", "chat export", "chat branch", "chat diff", "chat restore",
  "chat terminal", "chat entries",
] as const;

/** These carry an id in the given field. */
const BY_ID = {
  "block changes": "pane",
  "history page": "pane",
  "history matches": "pane",
  "file store": "pane",
  "panel send": "document",
  "checkpoint restore": "session",
} as const;

/** The other machine gives up first, and says in what state. */
const WAIT_GRACE_SECONDS = 5;

/** A machine that is slow does not hold up the hits of the others. */
const SEARCH_PATIENCE = "5 seconds";

type Outcome<Name extends CommandName> = Effect.Effect<CommandOutput<Name>, Failure, HostServices>;
type Here = <Name extends CommandName>(
  name: Name,
  input: CommandInput<Name>,
  caller: Caller,
) => Outcome<Name>;

/** Undefined if it is on this machine, or nowhere, which the command itself then says. */
const remoteTarget = Effect.fnUntraced(function* (target: PaneTarget, caller: Caller) {
  const found = Option.getOrUndefined(yield* Effect.option(resolveTarget(target, caller)));
  const machine = found?.session.card().remote?.machine;
  if (found === undefined || machine === undefined) {
    return undefined;
  }
  const { session, paneReference: pane } = found;
  return { machine, named: { session: session.id, ...(pane !== undefined && { pane }) } };
});

/** What an approval has said would run on another machine never runs here, even if there is no such machine. */
const remotePlace = Effect.fnUntraced(function* (input: Parameters<typeof placeOf>[0], caller: Caller) {
  const machines = (yield* (yield* Remotes).list).map(({ name }) => name);
  const seeming = caller.rights === "agent" ? seemingMachine(input.dir) : undefined;
  return placeOf(input, seeming === undefined ? machines : [seeming], (yield* Home).userHome);
});

const waitThere = Effect.fnUntraced(function* (machine: string, input: CommandInput<"wait">, caller: Caller) {
  const { timeout } = input;
  const clock = yield* Clock.Clock;
  const startedAt = clock.currentTimeMillisUnsafe();
  const call = () => {
    const spent = Math.floor((clock.currentTimeMillisUnsafe() - startedAt) / 1000);
    const left = timeout === undefined ? {} : { timeout: Math.max(timeout - spent, 0) };
    return callFor(machine, "wait", { ...input, ...left }, caller);
  };

  const session = yield* (yield* Sessions).resolve(input.session, caller);
  const closed = failed("The session was closed during the wait. Run `ember list` to see the others.");
  const wait = Effect.raceFirst(
    Effect.flatMap((yield* Remotes).runPatiently(machine, call), (value) =>
      readResult(machine, "wait", value),
    ),
    Effect.andThen(session.untilClosed, Effect.fail(closed)),
  );
  if (timeout === undefined) {
    return yield* wait;
  }
  const message = `Gave up after ${timeout} s, with no word from ${machine}. Run \`ember remote list\`.`;
  return yield* Effect.timeoutOrElse(wait, {
    duration: (timeout + WAIT_GRACE_SECONDS) * 1000,
    orElse: () => Effect.fail(timedOut(message)),
  });
});

function forwarding(here: Here): Handlers<HostServices> {
  const bySession = BY_SESSION.map((name) => {
    const handler = Effect.fnUntraced(function* (input: CommandInput<typeof name>, caller: Caller) {
      const target = yield* remoteTarget(input, name === "split" ? yield* lookingAtWindow(caller) : caller);
      return yield* target === undefined
        ? here(name, input, caller)
        : runThere(target.machine, name, { ...input, ...target.named }, caller);
    });
    return [name, handler];
  });

  const byId = Object.entries(BY_ID).map(([key, field]) => {
    const name = key as keyof typeof BY_ID;
    const handler = (input: CommandInput<typeof name> & Record<string, unknown>, caller: Caller) => {
      const machine = readRemoteId(String(input[field]))?.machine;
      return machine === undefined ? here(name, input, caller) : runThere(machine, name, input, caller);
    };
    return [name, handler];
  });
  return Object.fromEntries([...bySession, ...byId]);
}

function starting(here: Here): Handlers<HostServices> {
  return {
    new: Effect.fnUntraced(function* (input, caller) {
      const place = yield* remotePlace(input, caller);
      return yield* place === undefined ? here("new", input, caller) : newThere("new", place, input, caller);
    }),

    spawn: Effect.fnUntraced(function* (input, caller) {
      const place = yield* remotePlace(input, caller);
      return yield* place === undefined ? here("spawn", input, caller) : spawnThere(place, input, caller);
    }),

    "chat new": Effect.fnUntraced(function* (input, caller) {
      const place = yield* remotePlace(input, caller);
      return yield* place === undefined
        ? here("chat new", input, caller)
        : newThere("chat new", place, input, caller);
    }),

    // From a window it runs in the folder of the session that is shown, and so on that session's machine.
    exec: Effect.fnUntraced(function* (input, caller) {
      const shown = (yield* (yield* Sessions).find(caller.session))?.card();
      const place = yield* remotePlace({ dir: input.dir ?? (shown?.remote && shown.cwd) }, caller);
      return yield* place === undefined ? here("exec", input, caller) : execThere(place, input, caller);
    }),
  };
}

/** These are about what both machines keep. */
function onBothSides(here: Here): Handlers<HostServices> {
  return {
    wait: Effect.fnUntraced(function* (input, caller) {
      const target = yield* remoteTarget(input, caller);
      return yield* target === undefined
        ? here("wait", input, caller)
        : waitThere(target.machine, { ...input, session: target.named.session }, caller);
    }),

    rename: Effect.fnUntraced(function* (input, caller) {
      const renamed = yield* here("rename", input, caller);
      const machine = readRemoteId(renamed.id)?.machine;
      if (machine !== undefined) {
        yield* Effect.ignore(runThere(machine, "rename", { ...input, session: renamed.id }, caller));
      }
      return renamed;
    }),

    activity: Effect.fnUntraced(function* (input, caller) {
      const target = input.session === undefined ? undefined : yield* remoteTarget(input, caller);
      if (target === undefined) {
        return yield* here("activity", input, caller);
      }
      const { machine, named } = target;
      const entries = yield* runThere(machine, "activity", { ...input, session: named.session }, caller);
      // A path that is not marked as that machine's could be opened here.
      return entries.map((entry) => ({
        ...entry,
        time: ownTime(entry.time, { clockOffset: 0 }),
        ...("path" in entry && { path: remoteFolder(machine, entry.path, "") }),
      }));
    }),

    "panel clear": Effect.fnUntraced(function* (input, caller) {
      const target = caller.rights === "person" ? yield* remoteTarget(input, caller) : undefined;
      const there = target && (yield* runThere(target.machine, "panel clear", target.named, caller));
      const cleared = yield* here("panel clear", input, caller);
      return { ...cleared, removed: Math.max(cleared.removed, there?.removed ?? 0) };
    }),

    "panel dismiss": Effect.fnUntraced(function* (input, caller) {
      const machine = readRemoteId(input.question)?.machine;
      if (machine === undefined) {
        return yield* here("panel dismiss", input, caller);
      }
      yield* runThere(machine, "panel dismiss", input, caller);
      return yield* Effect.orElseSucceed(here("panel dismiss", input, caller), () => ({}));
    }),

    search: Effect.fnUntraced(function* (input, caller) {
      const own = yield* here("search", input, caller);
      const linked = (yield* (yield* Remotes).list).filter(({ state }) => state === "connected");
      const theirs = yield* Effect.forEach(
        linked,
        ({ name }) => Effect.option(Effect.timeout(runThere(name, "search", input, caller), SEARCH_PATIENCE)),
        { concurrency: "unbounded" },
      );
      const all = [own, ...theirs.flatMap(Option.toArray)];
      return { hits: all.flatMap(({ hits }) => hits), total: all.reduce((sum, { total }) => sum + total, 0) };
    }),
  };
}

export function reachingRemotes(own: Handlers<HostServices>): Handlers<HostServices> {
  const here: Here = (name, input, caller) =>
    (own[name] as (input: unknown, caller: Caller) => Outcome<typeof name>)(input, caller);
  return { ...own, ...forwarding(here), ...starting(here), ...onBothSides(here) };
}
