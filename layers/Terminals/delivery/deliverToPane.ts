import * as Effect from "effect/Effect";
import { BriefFailed, NoRecipient, type ReportProgress } from "../../../services/Sessions.ts";
import { briefReasons } from "../../../src/domain/delivery/reasons.ts";
import type { TerminalPane } from "../TerminalPane.ts";
import { TurnFollower } from "./TurnFollower.ts";
import { Typist } from "./Typist.ts";
import { listen, until } from "./watchPane.ts";

/** An agent in a pane, so that a brief never passes to whatever runs there next. Null without one. */
export function recipientIn(member: TerminalPane): string | null {
  const agent = member.agent();
  return agent === null || member.status().state === "exited" ? null : `${member.pane.id}/${agent.id}`;
}

/** The agent in the active pane, or else the only one that there is. */
export function chooseRecipient(
  members: ReadonlyArray<TerminalPane>,
  active: TerminalPane,
): Effect.Effect<string, NoRecipient> {
  const candidates = members.filter((member) => recipientIn(member) !== null);
  const [member, another] = candidates.includes(active) ? [active] : candidates;
  const recipient = member && recipientIn(member);
  const agent = member?.agent();
  const refuse = (message: string) => Effect.fail(new NoRecipient({ message }));

  if (!recipient || !agent) {
    return refuse("No agent is running in that session. Start one there, or send keys with `ember type`.");
  }
  if (another !== undefined) {
    return refuse("That session has several agents, and none in its active pane. Select the one to send to.");
  }
  if (agent.typing === undefined) {
    return refuse(`${agent.name} takes no briefs: ${agent.capabilities.delivery.note}. Use \`ember type\`.`);
  }
  return Effect.succeed(recipient);
}

/** Types a brief into the pane's agent once its prompt is free, and gives the reply. */
export const deliverToPane = Effect.fnUntraced(function* (
  member: TerminalPane,
  brief: string,
  report: ReportProgress,
) {
  const { pane } = member;
  const recipient = recipientIn(member);
  const { typing, status } = member.agent() ?? {};
  if (typing === undefined || status?.screen === undefined) {
    return yield* new BriefFailed({ message: briefReasons.agentLeft });
  }

  const typist = new Typist({ pane, typing, rules: status.screen, report });
  const follower = new TurnFollower({ pane, rules: status.screen, typist, brief, report });
  yield* listen(pane, (signal) => {
    typist.take(signal);
    follower.take(signal);
  });

  const untilAgentLeaves = until(pane, () => recipientIn(member) !== recipient).pipe(
    Effect.map(() => typist.eraseFromShell()),
    Effect.andThen(Effect.fail(new BriefFailed({ message: briefReasons.agentLeft }))),
  );
  const sayIfAsleep = member.isAsleep() ? report({ step: "waiting", on: "starting" }) : Effect.void;
  const deliver = sayIfAsleep.pipe(
    Effect.andThen(member.wakeInTurn),
    Effect.andThen(typist.submit(brief, () => follower.begin())),
    Effect.andThen(follower.follow),
  );
  return yield* Effect.raceFirst(deliver, untilAgentLeaves);
}, Effect.scoped);
