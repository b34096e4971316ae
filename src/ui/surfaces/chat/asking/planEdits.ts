/** What was typed on a plan that waits. The host has the plan, so without this a reload would lose the edits. */
import * as Schema from "effect/Schema";
import type { PlanEntry } from "../../../../domain/chat/entry.ts";
import { KeptValues } from "../../../state/KeptValues.ts";
import type { ChatModel } from "../ChatModel.ts";

const PlanEdits = Schema.Struct({ entry: Schema.Int, plan: Schema.String, comment: Schema.String });
type PlanEdits = typeof PlanEdits.Type;

/** By session, since a chat has one plan waiting at most. */
const stored = new KeptValues("ember.v1.chat-plan.", PlanEdits);

export function planEditsOf(chat: ChatModel, { id, text }: PlanEntry) {
  const typed = chat.kept<PlanEdits | null>(id, "edits", null);
  const left = () => stored.all().find((kept) => kept.id === chat.session && kept.value.entry === id)?.value;
  const edits = typed.value ?? left() ?? { entry: id, plan: text, comment: "" };

  return {
    ...edits,
    change(change: Partial<PlanEdits>): void {
      typed.value = { ...(typed.peek() ?? edits), ...change };
      stored.keep(chat.session, typed.peek());
    },
    forget: () => stored.keep(chat.session, null),
  };
}
