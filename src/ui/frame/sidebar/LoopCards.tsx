import "./LoopCards.css";
import { Repeat } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { lastName } from "../../../domain/text/lastName.ts";
import { loopStateWords, stepWords } from "../../kit/loopWords.ts";
import { openLoop, runningLoops, watchLoops } from "../../state/loops.ts";
import { cards } from "../../state/sessions.ts";
import { t } from "../../state/translate.ts";
import { ageWords } from "./CardState.tsx";

/** A loop in one of Ember's sessions has that session's card. These are for those in any other terminal. */
export function LoopCards() {
  useEffect(watchLoops, []);
  const outside = runningLoops.value.filter(({ session }) => !cards.value.some(({ id }) => id === session));

  return (
    <div class="loop-cards">
      {outside.map(({ root, state, slices, slicesDone, startedAt }) => (
        <button key={root} type="button" class="loop-card" data-state={state} onClick={() => openLoop(root)}>
          <Repeat size={16} strokeWidth={1.75} aria-hidden="true" />
          <strong class="truncate">{lastName(root)}</strong>
          <span class="loop-card-state">
            {loopStateWords(state)} {ageWords(startedAt)}
          </span>
          <span class="loop-card-reason truncate">
            {[
              ...slices.map(({ id, step }) => `${id} ${stepWords(step)}`),
              t("{count} done", { count: slicesDone }),
            ].join(" · ")}
          </span>
        </button>
      ))}
    </div>
  );
}
