import { ArrowDown, ArrowUp, CaseSensitive, Regex, X } from "lucide-preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Match, Matches } from "../../../../domain/history/search.ts";
import { Button } from "../../../kit/Button.tsx";
import { useLasting } from "../../../kit/useLasting.ts";
import type { Pane } from "../../../state/panes.ts";
import { numberWords, t, tReceived } from "../../../state/translate.ts";
import { finderOf } from "./Finder.ts";
import { closeFind, toggleFindOption } from "./findCommands.ts";

/** Most searches are over sooner, and are not worth a word. */
const BUSY_DELAY_MS = 400;

/** From the top of the pane. */
const BAR_BOTTOM_PIXELS = 80;

/** With Alt, as in editors. They are not in the command table, because elsewhere they are the program's. */
const OPTION_KEYS: Readonly<Record<string, "case" | "regex">> = { KeyC: "case", KeyR: "regex" };

function describeCount(found: Matches | null, current: Match | null): string {
  if (found === null) {
    return "";
  }
  if (found.total === 0) {
    return t("No matches");
  }

  const total = numberWords(found.total);
  const position = current && numberWords(found.earlier + found.matches.indexOf(current) + 1);
  return position ? t("{position} of {total}", { position, total }) : t("{total} found", { total });
}

/** A match on the first rows of a screen cannot be scrolled out from under the bar. */
function wouldCoverMatch({ element }: Pane, bar: HTMLElement): boolean {
  const match = element.querySelector(".find-current")?.getBoundingClientRect();
  const isHigh = match !== undefined && match.top < element.getBoundingClientRect().top + BAR_BOTTOM_PIXELS;
  return isHigh && match.right > bar.getBoundingClientRect().left;
}

function OpenBar({ pane }: { readonly pane: Pane }) {
  const finder = finderOf(pane);
  const field = useRef<HTMLInputElement>(null);
  const bar = useRef<HTMLElement>(null);
  const [isOutOfTheWay, setOutOfTheWay] = useState(false);
  const problemId = useId();
  const query = finder.query.value;
  const problem = finder.problem.value;
  const isSlow = useLasting(finder.isBusy.value, BUSY_DELAY_MS);
  const hasNone = !finder.found.value?.total;

  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [finder.summons.value]);

  useEffect(() => setOutOfTheWay(wouldCoverMatch(pane, bar.current as HTMLElement)), [finder.current.value]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) {
      return;
    }
    const isInField = event.target === field.current;
    const option = event.altKey && !event.ctrlKey ? OPTION_KEYS[event.code] : undefined;
    if (event.key === "Escape") {
      closeFind(pane);
    } else if (isInField && (event.key === "Enter" || event.key === "ArrowUp" || event.key === "ArrowDown")) {
      finder.step(event.key === "ArrowDown" || (event.key === "Enter" && event.shiftKey) ? 1 : -1);
    } else if (option !== undefined) {
      toggleFindOption(pane, option);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <search ref={bar} class="find-bar" data-out-of-the-way={isOutOfTheWay} onKeyDown={onKeyDown}>
      <div class="find-row">
        <input
          ref={field}
          type="text"
          value={query.text}
          placeholder={t("Find")}
          aria-label={t("Find")}
          aria-invalid={problem !== null}
          aria-describedby={problem === null ? undefined : problemId}
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => finder.ask({ text: event.currentTarget.value })}
        />
        <output class="find-count">
          {isSlow ? t("Searching…") : describeCount(finder.found.value, finder.current.value)}
        </output>
        <Button
          label={t("Match case")}
          icon={CaseSensitive}
          command="find case"
          aria-pressed={query.case}
          onClick={() => toggleFindOption(pane, "case")}
        />
        <Button
          label={t("Regular expression")}
          icon={Regex}
          command="find regex"
          aria-pressed={query.regex}
          onClick={() => toggleFindOption(pane, "regex")}
        />
        <Button
          label={t("Match above")}
          icon={ArrowUp}
          command="find previous"
          disabled={hasNone}
          onClick={() => finder.step(-1)}
        />
        <Button
          label={t("Match below")}
          icon={ArrowDown}
          command="find next"
          disabled={hasNone}
          onClick={() => finder.step(1)}
        />
        <Button label={t("Close find")} icon={X} command="find close" onClick={() => closeFind(pane)} />
      </div>
      {problem !== null && (
        <p id={problemId} class="find-problem" role="alert">
          {tReceived(problem)}
        </p>
      )}
    </search>
  );
}

export function FindBar({ pane }: { readonly pane: Pane }) {
  return finderOf(pane).isOpen.value && <OpenBar pane={pane} />;
}
