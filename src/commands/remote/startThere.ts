/** Starting a session on another machine. Who started it, and its jobs, are kept here. */
import * as Effect from "effect/Effect";
import { Activity } from "../../../services/Activity.ts";
import { Delivery } from "../../../services/Delivery.ts";
import { Jobs } from "../../../services/Jobs.ts";
import { Sessions } from "../../../services/Sessions.ts";
import { badUsage, failed, refused } from "../../domain/commands/CommandError.ts";
import { type Caller, ownerOf } from "../../domain/commands/caller.ts";
import type { CommandInput } from "../../domain/commands/table.ts";
import type { RemotePlace } from "../../domain/remote/place.ts";
import type { SessionId } from "../../domain/session/session.ts";
import { toJobQuestion } from "../../domain/work/job.ts";
import { checkSpawnWait, firstJobOf, handOut } from "../delegation.ts";
import { planningSession } from "../gate/planMode.ts";
import { showToCaller } from "../startSession.ts";
import { runThere } from "./runThere.ts";

/** Plan mode is held by this host, which cannot hold a program on another machine to it. */
const checkMayStart = Effect.fnUntraced(function* (caller: Caller) {
  if ((yield* planningSession(caller)) !== undefined) {
    return yield* refused("In plan mode you may start sessions only on this machine. Leave out the machine.");
  }
});

const adopt = Effect.fnUntraced(function* (id: SessionId, name: string | undefined, caller: Caller) {
  const sessions = yield* Sessions;
  const session = yield* sessions.find(id);
  if (session === undefined) {
    return yield* failed("The session ended as soon as it had started. Check its program on that machine.");
  }

  const owner = ownerOf(caller);
  yield* owner === undefined ? Effect.void : (yield* Jobs).recordStart(id, owner);
  yield* name === undefined ? Effect.void : sessions.rename(id, name);
  yield* showToCaller(id, caller);
  return session;
});

export const newThere = Effect.fnUntraced(function* (
  command: "new" | "chat new",
  { machine, ...place }: RemotePlace,
  { on: _on, dir: _dir, ...input }: Pick<CommandInput<"new">, "on" | "dir" | "name">,
  caller: Caller,
) {
  yield* checkMayStart(caller);
  const { id } = yield* runThere(machine, command, { ...input, ...place }, caller);
  yield* adopt(id, input.name, caller);
  return { id };
}, Effect.uninterruptible);

export const execThere = Effect.fnUntraced(function* (
  { machine, ...place }: RemotePlace,
  { line, wait }: CommandInput<"exec">,
  caller: Caller,
) {
  if (wait) {
    return yield* badUsage(
      `A command on another machine cannot be waited for. Use \`ember new --on ${machine} -- <command>\`, then \`ember wait\`.`,
    );
  }
  yield* checkMayStart(caller);
  const { id } = yield* runThere(machine, "exec", { line, ...place }, caller);
  yield* adopt(id, undefined, caller);
  return { id };
}, Effect.uninterruptible);

const beginThere = Effect.fnUntraced(function* (
  { machine, ...place }: RemotePlace,
  { agent: named, name, workspace, chat, brief = "" }: CommandInput<"spawn">,
  caller: Caller,
) {
  const sessions = yield* Sessions;
  const own = caller.rights === "agent" ? yield* sessions.find(caller.session) : undefined;
  const agent = named?.trim() || own?.card().agent?.id;
  const wanted = {
    ...place,
    ...(agent && { agent }),
    ...(name && { name }),
    ...(workspace && { workspace }),
    ...(chat && { chat }),
  };
  const started = yield* runThere(machine, "spawn", wanted, caller);
  const session = yield* adopt(started.id, name, caller);

  const sent = yield* brief.trim() === ""
    ? Effect.undefined
    : handOut(caller, session, (yield* Delivery).send(session, brief)).pipe(
        Effect.tapErrorTag(["BriefRefused", "StoreFailed"], () => sessions.close(session.id)),
      );
  if (caller.rights === "agent") {
    const summary = [`${name ?? started.agent} on ${machine}`, sent?.job.title].filter(Boolean).join(": ");
    yield* (yield* Activity).record({ kind: "spawn", session: caller.session, child: session.id, summary });
  }
  return { started, session, job: sent?.job };
}, Effect.uninterruptible);

export const spawnThere = Effect.fnUntraced(function* (
  place: RemotePlace,
  input: CommandInput<"spawn">,
  caller: Caller,
) {
  yield* checkSpawnWait(input, caller);
  yield* checkMayStart(caller);

  const { started, session, job } = yield* beginThere(place, input, caller);
  const { agent, start } = started;
  const [question] = start === "blocked" ? session.questions() : [];
  const { id, name, cwd } = session.card();
  const spawned = { id, name, agent, cwd, start, question: question ? toJobQuestion(question) : null };
  return { ...spawned, ...(yield* firstJobOf(caller, job, input, start === "ready")) };
});
