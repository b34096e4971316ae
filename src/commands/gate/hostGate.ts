/** Every call of an agent's that reaches the host passes here, by MCP or by the CLI. */

import * as Effect from "effect/Effect";
import { Activity } from "../../../services/Activity.ts";
import type { Config } from "../../../services/Config.ts";
import type { Jobs } from "../../../services/Jobs.ts";
import type { Linear } from "../../../services/Linear.ts";
import type { Orchestrator } from "../../../services/Orchestrator.ts";
import { Permissions } from "../../../services/Permissions.ts";
import { Sessions } from "../../../services/Sessions.ts";
import type { Terminals } from "../../../services/Terminals.ts";
import { refused } from "../../domain/commands/CommandError.ts";
import { type Caller, ownerOf } from "../../domain/commands/caller.ts";
import type { Act } from "../../domain/permission/agentCall.ts";
import { spelledOut } from "../../domain/permission/approval.ts";
import { actOf } from "../../domain/permission/describeCall.ts";
import { type Grant, judge } from "../../domain/permission/rules.ts";
import type { Gate } from "../dispatcher.ts";
import type { LinearWrite } from "../linear.ts";
import { guardLinear } from "./guardLinear.ts";
import { machinesBehind, noteCall, noteResult } from "./otherMachines.ts";
import { planningSession } from "./planMode.ts";
import { ownershipOf, standingOf } from "./standing.ts";
import { type Subject, subjectOf } from "./subject.ts";

export type GateServices =
  Activity | Config | Jobs | Linear | Orchestrator | Permissions | Sessions | Terminals;

/** Gives what the user must be asked for, or undefined when there is no need. */
const decide = Effect.fnUntraced(function* (act: Act, subject: Subject, caller: Caller) {
  const { target, runsCommand = false, whilePlanning } = subject;
  const ownership = target === undefined ? null : yield* ownershipOf(target, caller);
  const fitsPlanning = whilePlanning && (target === undefined || target.driver.isPlanning?.());
  const isPlanning = (yield* planningSession(caller)) !== undefined;
  const isSwayed = (yield* machinesBehind(subject, caller)).length > 0;
  const standing = { ...(yield* standingOf(caller)), isPlanning, isSwayed };
  const verdict = judge({ act, target: ownership, runsCommand, fitsPlanning }, standing);
  if (verdict.kind === "refuse") {
    return yield* refused(verdict.reason);
  }
  return verdict.kind === "ask" ? verdict : undefined;
});

function questionFor(summary: string, byOrchestrator: boolean, swayedBy: string | undefined): string {
  if (swayedBy !== undefined) {
    return `Orchestrator, after hearing from ${swayedBy}: ${summary}?`;
  }
  return byOrchestrator ? `Orchestrator: ${summary}?` : `${summary}?`;
}

const askUser = Effect.fnUntraced(function* (subject: Subject, grant: Grant | null, caller: Caller) {
  const sessions = yield* (yield* Sessions).list;
  const [swayedBy] = yield* machinesBehind(subject, caller);
  const own = sessions.find(({ id }) => id === caller.session);
  const nearest = sessions.find((open) => open.card().remote?.machine === swayedBy) ?? sessions[0];
  const session = own ?? subject.target ?? (swayedBy === undefined ? undefined : nearest);
  if (session === undefined) {
    return yield* refused(
      "This needs the user's approval, and there is no card to ask on. Ask them to do it.",
    );
  }

  const byOrchestrator = caller.isOrchestrator === true;
  const text = questionFor(subject.summary, byOrchestrator, swayedBy);
  // What it starts begins in the caller's folder, which need not be the one on its card.
  const startsSession = grant !== null && grant !== "linear" && subject.target === undefined;
  const isElsewhere = startsSession && caller.cwd !== null && caller.cwd !== session.card().cwd;
  const detail = spelledOut(`${isElsewhere ? `Asked from ${caller.cwd}\n\n` : ""}${subject.detail()}`);
  yield* (yield* Permissions).ask(session, { text, detail, grant, byOrchestrator });
});

/** Succeeds once the call may go ahead. Its scope must last as long as the call. */
export const admit = Effect.fnUntraced(
  function* (act: Act, subject: Subject, caller: Caller) {
    const permissions = yield* Permissions;
    const owner = ownerOf(caller);
    const spawner = act === "spawns" ? owner : undefined;
    const runner = act === "runs" && subject.target === undefined ? owner : undefined;

    const question = yield* decide(act, subject, caller);
    if (question !== undefined) {
      // Nobody should be asked about a call that would be refused whatever they said.
      yield* spawner ? permissions.checkSpawn(spawner) : Effect.void;
      yield* runner ? permissions.checkRoom(runner) : Effect.void;
      yield* askUser(subject, question.grant, caller);
      // The mode, or who is in the target, may have changed in the meantime.
      yield* decide(act, subject, caller);
    }
    yield* spawner ? permissions.reserveSpawn(spawner) : Effect.void;
    yield* runner ? permissions.reserveRoom(runner) : Effect.void;
  },
  Effect.catchTag("NotPermitted", ({ message }) => refused(message)),
);

export const hostGate: Gate<GateServices> = {
  inspect: Effect.fnUntraced(function* (spec, given, caller) {
    const act = actOf(spec);
    const linear = act === "linear" ? yield* guardLinear(given as LinearWrite, caller) : undefined;
    const subject = yield* subjectOf(spec, linear?.shown ?? given, caller);
    return {
      input: linear?.input ?? subject.input,
      summary: subject.summary,
      admit: Effect.andThen(
        admit(act, subject, caller),
        act === "draws" ? Effect.void : noteCall(subject, caller),
      ),
      noteResult: (value) => noteResult(spec.name, value, caller),
    };
  }),

  log: (call, { session }) => Activity.use((activity) => activity.record({ kind: "call", session, ...call })),
};
