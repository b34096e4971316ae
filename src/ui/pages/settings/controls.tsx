import "./controls.css";
import { useSignal } from "@preact/signals";
import * as Schema from "effect/Schema";
import type { TargetedEvent } from "preact";
import type { JsonSchema } from "../../../domain/commands/jsonSchema.ts";
import { LANGUAGE_NAMES, Language } from "../../../domain/language/language.ts";
import { commandHint } from "../../kit/Button.tsx";
import { useTooltip } from "../../kit/Tooltip.tsx";
import { t, tReceived } from "../../state/translate.ts";
import { type ControlProps, labelling, type Setting, shownText } from "./useSetting.ts";

export function Switch({ setting }: ControlProps) {
  const isOn = shownText(setting) === "true";
  const input = { path: setting.key, value: String(!isOn) };
  const tooltip = useTooltip(commandHint(isOn ? t("Turn off") : t("Turn on"), "set", input));
  return (
    <button
      {...tooltip}
      {...labelling(setting)}
      type="button"
      role="switch"
      class="switch"
      aria-checked={isOn}
      onClick={() => setting.set(String(!isOn))}
    />
  );
}

function choiceWords({ key }: Setting, choice: string): string {
  const isLanguage = key === "window.language" && Schema.is(Language)(choice);
  return isLanguage ? LANGUAGE_NAMES[choice] : tReceived(choice);
}

export function Choices({ setting }: ControlProps) {
  return (
    <div {...labelling(setting)} role="radiogroup" class="choices">
      {setting.shape.enum?.map((choice) => (
        <label key={choice}>
          <input
            type="radio"
            class="covering-radio"
            name={setting.key}
            checked={shownText(setting) === choice}
            onChange={() => setting.set(choice)}
          />
          {choiceWords(setting, choice)}
        </label>
      ))}
    </div>
  );
}

/** What is being typed stays in the field until Enter or leaving it saves it. Esc drops it. */
function useDraft(setting: Setting, saved: string) {
  const draft = useSignal<string | null>(null);

  function save(): void {
    if (draft.value !== null && draft.value !== saved) {
      setting.set(draft.value);
    }
    draft.value = null;
  }

  return {
    ...labelling(setting),
    value: draft.value ?? setting.pending ?? saved,
    spellcheck: false,
    onInput(event: TargetedEvent<HTMLInputElement>) {
      draft.value = event.currentTarget.value;
    },
    onBlur: save,
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Enter" && !event.isComposing) {
        save();
      } else if (event.key === "Escape" && draft.value !== null) {
        event.stopPropagation();
        draft.value = null;
      }
    },
  };
}

export function TextField({ setting }: ControlProps) {
  return <input {...useDraft(setting, String(setting.value))} type="text" class="field" />;
}

function stepFor({ type, minimum = 0, maximum = 0 }: JsonSchema): number {
  const span = maximum - minimum;
  if (span <= 5) {
    return type === "integer" ? 1 : 0.01;
  }
  if (span > 20_000) {
    return 1000;
  }
  return span > 1024 || (minimum % 100 === 0 && minimum > 0) ? 10 : 1;
}

export function NumberField({
  setting,
  savesOnRelease,
}: ControlProps & { readonly savesOnRelease?: boolean }) {
  const { minimum, maximum } = setting.shape;
  const field = useDraft(setting, String(setting.value));
  const held = useSignal<string | null>(null);

  return (
    <>
      {minimum !== undefined && maximum !== undefined && (
        <input
          {...labelling(setting)}
          type="range"
          class="slider-control"
          min={minimum}
          max={maximum}
          step={stepFor(setting.shape)}
          value={held.value ?? shownText(setting)}
          onInput={({ currentTarget }) => {
            if (savesOnRelease) {
              held.value = currentTarget.value;
            } else {
              setting.set(currentTarget.value);
            }
          }}
          onChange={({ currentTarget }) => {
            held.value = null;
            setting.set(currentTarget.value);
          }}
        />
      )}
      <input
        {...field}
        value={held.value ?? field.value}
        type="text"
        inputMode="decimal"
        class="field number-field"
      />
    </>
  );
}

const MOST_ROWS = 14;

/** For a map or a list. Text that is refused stays in the field, to be corrected. */
export function JsonField({ setting }: ControlProps) {
  const saved = JSON.stringify(setting.value, null, 2);
  const draft = useSignal<{ text: string; isSent: boolean } | null>(null);
  const isSaved = draft.value?.isSent && setting.pending === null && setting.error === null;
  const text = draft.value === null || isSaved ? saved : draft.value.text;

  function save(): void {
    if (draft.value && !isSaved) {
      setting.set(text);
      draft.value = { text, isSent: true };
    }
  }

  return (
    <textarea
      {...labelling(setting)}
      class="field json-field"
      rows={Math.min(MOST_ROWS, text.split("\n").length + 1)}
      spellcheck={false}
      value={text}
      onInput={({ currentTarget }) => {
        draft.value = { text: currentTarget.value, isSent: false };
      }}
      onBlur={save}
      onKeyDown={(event) => {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
          save();
        } else if (event.key === "Escape" && text !== saved) {
          event.stopPropagation();
          draft.value = null;
        }
      }}
    />
  );
}
