/** Works out what a call would act on, before anyone is asked about it. */
import * as Effect from "effect/Effect";
import type { Session } from "../../../services/Sessions.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import type { CommandSpec } from "../../domain/commands/spec.ts";
import { detailOf, fieldOf, summaryOf } from "../../domain/permission/describeCall.ts";
import { machineNamed } from "../../domain/remote/place.ts";
import { answerableQuestion } from "../inbox.ts";
import { resolveTarget } from "../resolvePane.ts";

export interface Subject {
  readonly target: Session | undefined;
  /** The other machine that it acts on, if any. */
  readonly machine?: string | undefined;
  /** For the handler: it names the target by its id. */
  readonly input: unknown;
  readonly summary: string;
  readonly runsCommand?: boolean | undefined;
  readonly whilePlanning?: boolean | undefined;
  /** Only worked out for an approval. */
  detail(): string;
}

function machineToStartOn({ name }: CommandSpec, input: unknown): string | undefined {
  const mayStartElsewhere = name === "spawn" || name === "new";
  return mayStartElsewhere ? machineNamed(fieldOf(input, "on"), fieldOf(input, "dir")) : undefined;
}

export const subjectOf = Effect.fnUntraced(function* (spec: CommandSpec, input: unknown, caller: Caller) {
  const { target: targetField, question: questionField } = spec.agentCall ?? {};
  const about = (target?: Session): Subject => ({
    target,
    machine: target === undefined ? machineToStartOn(spec, input) : target.card().remote?.machine,
    input,
    summary: summaryOf(spec, input, target?.card().name ?? ""),
    runsCommand: spec.agentCall?.runsCommand?.(input),
    whilePlanning: spec.agentCall?.whilePlanning?.(input),
    detail: () => detailOf(spec, input),
  });

  if (questionField !== undefined) {
    const { session, question } = yield* answerableQuestion(fieldOf(input, questionField) ?? "", caller);
    const asked = [question.text, ...question.options.map((label, index) => `${index + 1}. ${label}`)];
    return { ...about(session), detail: () => [...asked, "", detailOf(spec, input)].join("\n") };
  }
  if (targetField === undefined) {
    return about();
  }

  const reference = fieldOf(input, targetField);
  // Left out, it means a new session to a call that runs, and otherwise the caller's own.
  if (reference === undefined && spec.agentCall?.does === "runs") {
    return about();
  }
  const { session } = yield* resolveTarget({ session: reference, pane: fieldOf(input, "pane") }, caller);
  const isFixed = reference === undefined || session.card().panes.some((pane) => pane === reference);
  return isFixed
    ? about(session)
    : { ...about(session), input: { ...(input as object), [targetField]: session.id } };
});
