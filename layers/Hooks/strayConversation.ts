import { setTimeout as delay } from "node:timers/promises";
import * as Effect from "effect/Effect";
import { FILE_TIME_SLACK_MILLISECONDS, type Transcripts } from "../../services/Transcripts.ts";
import { lettersOf } from "../../src/domain/text/lettersOf.ts";
import type { AttachedAgent } from "./AttachedAgent.ts";

/** The waits between looks. An agent may record a prompt only once it has chosen a model for it. */
const WAITS_MILLISECONDS = [150, 250, 400, 700, 1000, 1500, 2000, 4000];

const COMPARED_CHARACTERS = 40;
const SEARCHED_LINES = 200;

/**
 * After Enter, makes sure that the transcript being followed is the one that got the prompt. If
 * another in the same project has just got one, and this pane shows it, the agent has moved there.
 */
export const findStrayConversation = Effect.fnUntraced(function* (
  attached: AttachedAgent,
  transcripts: Transcripts["Service"],
  isAnothers: (conversation: string) => boolean,
  enteredAt: number,
) {
  const rules = attached.agent.attach.transcript?.strays;
  if (!rules) {
    return;
  }

  for (const wait of WAITS_MILLISECONDS) {
    yield* Effect.promise((signal) => delay(wait, undefined, { signal }));
    yield* attached.catchUp;
    const search = rules.locate(attached.attachment.place);
    if (attached.promptedAt >= enteredAt) {
      return;
    }
    if (!search) {
      continue;
    }

    const changed = yield* transcripts.changedSince(search, enteredAt - FILE_TIME_SLACK_MILLISECONDS);
    const shown = lettersOf((yield* attached.pane.lastLines(SEARCHED_LINES)).join(""));
    for (const { file, first, latest } of changed) {
      const conversation = rules.conversationOf(first);
      const prompt = latest.map(rules.promptOf).findLast((candidate) => candidate !== null);
      const ending = lettersOf(prompt?.text ?? "").slice(-COMPARED_CHARACTERS);
      const isShownHere = prompt && prompt.at >= enteredAt && ending !== "" && shown.includes(ending);
      if (isShownHere && conversation && !isAnothers(conversation)) {
        return yield* attached.enterConversation(conversation, file, enteredAt);
      }
    }
  }
});
