import { Search } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../../../domain/number/clamp.ts";
import { Dialog } from "../../kit/Dialog.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { useLasting } from "../../kit/useLasting.ts";
import { t, tReceived } from "../../state/translate.ts";
import type { Choice, Listing, Step } from "./choice.ts";
import { comboboxProps, commandOfKey, Options } from "./Picker.tsx";
import { PREFIXES } from "./prefixes.ts";
import { runChosen } from "./runChosen.ts";
import { answerOwnKeys, closePicker, openPicker } from "./state.ts";
import { useListing } from "./useListing.ts";
import { useThemePreview } from "./useThemePreview.ts";

const MOST_ROWS = 300;
const SLOW_MS = 250;
const MOVES: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

function placeholderFor(step: Step | undefined): string {
  if (step === undefined) {
    return t("Search commands and sessions");
  }
  const [field] = step.asks;
  return field ? tReceived(field.description || field.name) : t("Press Enter to go ahead");
}

function Note({ listing }: { readonly listing: Listing }) {
  const isSlow = useLasting(listing.isLoading === true, SLOW_MS);
  if (listing.problem !== undefined) {
    return (
      <p class="picker-note" role="alert">
        <Prose text={listing.problem} />
      </p>
    );
  }
  const waiting = isSlow ? t("Looking…") : "\u00a0";
  return listing.choices.length > 0 ? null : (
    <p class="picker-note" role="status">
      <Prose text={listing.isLoading ? waiting : listing.empty} />
    </p>
  );
}

function OpenPalette({ start }: { readonly start: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(start);
  const [steps, setSteps] = useState<ReadonlyArray<Step>>([]);
  const [moved, setMoved] = useState<number | null>(null);
  const [isEnterWaiting, setEnterWaiting] = useState(false);

  const step = steps.at(-1);
  const listing = useListing(text, step);
  const choices = listing.choices.slice(0, MOST_ROWS);
  const selected = clamp(moved ?? listing.first ?? 0, 0, choices.length - 1);
  useThemePreview(choices[selected]?.theme);

  function restart(nextText: string, nextSteps: ReadonlyArray<Step>): void {
    setText(nextText);
    setSteps(nextSteps);
    setMoved(null);
    setEnterWaiting(false);
    field.current?.focus();
  }

  function choose(choice: Choice | undefined): void {
    const action = choice?.action;
    if (action?.kind === "run") {
      void runChosen(action.command, action.input);
    } else if (action?.kind === "step") {
      restart("", [...steps, action.step]);
    } else if (action?.kind === "type") {
      restart(action.text, []);
    }
  }

  // Someone who types ahead of the host means the first of what it is about to list.
  useLayoutEffect(() => {
    if (isEnterWaiting && !listing.isLoading) {
      setEnterWaiting(false);
      choose(choices[selected]);
    }
  }, [isEnterWaiting, listing.isLoading]);

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (event.isComposing || answerOwnKeys(commandOfKey(event), event)) {
      return;
    }
    if (move !== undefined) {
      const wrapped = (selected + move + choices.length) % choices.length;
      setMoved(Math.abs(move) === 1 ? wrapped || 0 : Math.max(0, selected + move));
    } else if (event.key === "Enter") {
      // A key that is held must not also answer the question that it has just opened.
      setEnterWaiting(!event.repeat);
    } else if (
      step &&
      (event.key === "Escape" || (event.key === "Backspace" && text === "" && !event.repeat))
    ) {
      restart("", steps.slice(0, -1));
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <Dialog title={t("Palette")} bare class="picker-dialog" onClose={closePicker}>
      <div class="picker">
        <div class="picker-field">
          <Search size={16} strokeWidth={1.75} aria-hidden="true" />
          {step && (
            <span class="picker-step truncate">
              {[tReceived(step.title), ...Object.values(step.input)].join(" › ")}
            </span>
          )}
          <input
            {...comboboxProps(choices.length, selected)}
            ref={field}
            aria-label={placeholderFor(step)}
            placeholder={placeholderFor(step)}
            value={text}
            onInput={(event) => restart(event.currentTarget.value, steps)}
            onKeyDown={onKeyDown}
          />
        </div>
        <Options
          label={t("Results")}
          options={choices.map((choice) => ({ marks: [], ...choice }))}
          selected={selected}
          onSelect={setMoved}
          onChoose={(index) => choose(choices[index])}
        />
        <Note listing={listing} />
        <div class="picker-foot">
          {step ? (
            <span>
              <kbd>Esc</kbd> {t("Back")}
            </span>
          ) : (
            PREFIXES.map(({ mark, label }) => (
              <button
                key={mark}
                type="button"
                aria-pressed={text.startsWith(mark)}
                onClick={() => restart(mark, [])}
              >
                <kbd>{mark}</kbd> {t(label)}
              </button>
            ))
          )}
        </div>
      </div>
    </Dialog>
  );
}

export function Palette() {
  const opening = openPicker.value;
  return opening?.kind === "palette" ? <OpenPalette key={opening.text} start={opening.text} /> : null;
}
