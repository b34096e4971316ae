import "./Picker.css";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Chord, chordOf } from "../../../domain/keys/chord.ts";
import { shortcutOn } from "../../../domain/keys/keymap.ts";
import { Keys } from "../../kit/Keys.tsx";
import { keyPlatform } from "../../state/desktop.ts";
import { keymap } from "../../state/keyboard.ts";

export const OPTIONS_ID = "picker-options";

export interface Option {
  readonly title: string;
  /** The places in the title to pick out. */
  readonly marks: ReadonlyArray<number>;
  readonly detail?: string | undefined;
  readonly icon?: LucideIcon | undefined;
  /** Drawn in the icon's place. */
  readonly swatch?: ReadonlyArray<string> | undefined;
  readonly chord?: Chord | undefined;
  readonly needsYou?: boolean | undefined;
}

/** The props that tie a text field to the options below it. The keyboard never leaves the field. */
export function comboboxProps(count: number, selected: number) {
  return {
    role: "combobox",
    autofocus: true,
    autocomplete: "off",
    spellcheck: false,
    "aria-autocomplete": "list",
    "aria-expanded": count > 0,
    "aria-controls": count > 0 ? OPTIONS_ID : undefined,
    "aria-activedescendant": selected >= 0 && selected < count ? `${OPTIONS_ID}-${selected}` : undefined,
  } as const;
}

/** Ember's keys rest while a dialog is open, so one that answers to them has to ask. */
export function commandOfKey(event: KeyboardEvent): string | undefined {
  const chord = chordOf(event, keyPlatform);
  return chord ? shortcutOn(keymap.value, chord)?.command : undefined;
}

function Marked({ title, marks }: Option) {
  const parts: ComponentChildren[] = [];
  for (let start = 0, end = 1; start < title.length; end++) {
    if (end === title.length || marks.includes(end) !== marks.includes(start)) {
      const text = title.slice(start, end);
      parts.push(marks.includes(start) ? <mark key={start}>{text}</mark> : text);
      start = end;
    }
  }
  return <span class="option-title truncate">{parts}</span>;
}

function Swatch({ colors: [background, ...inks] }: { readonly colors: ReadonlyArray<string> }) {
  return (
    <span class="option-swatch" style={{ background }}>
      {inks.map((ink, index) => (
        <span key={index} style={{ background: ink }} />
      ))}
    </span>
  );
}

export interface OptionsProps {
  readonly label: string;
  readonly options: ReadonlyArray<Option>;
  readonly selected: number;
  readonly onSelect: (index: number) => void;
  readonly onChoose: (index: number) => void;
}

export function Options({ label, options, selected, onSelect, onChoose }: OptionsProps) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.children[Math.max(0, selected)]?.scrollIntoView({ block: "nearest" });
  }, [selected, options[0]?.title]);
  if (options.length === 0) {
    return null;
  }

  return (
    <div ref={list} id={OPTIONS_ID} class="options" role="listbox" tabIndex={-1} aria-label={label}>
      {options.map((option, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the field has the keyboard
        <div
          key={index}
          id={`${OPTIONS_ID}-${index}`}
          class="option"
          role="option"
          aria-selected={index === selected}
          data-needs-you={option.needsYou}
          // Rows that scroll under a pointer at rest are not being pointed at.
          onPointerMove={(event) => (event.movementX !== 0 || event.movementY !== 0) && onSelect(index)}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onChoose(index)}
        >
          {option.icon && <option.icon size={16} strokeWidth={1.75} aria-hidden="true" />}
          {option.swatch && <Swatch colors={option.swatch} />}
          <Marked {...option} />
          <span class="option-detail truncate">{option.detail}</span>
          <Keys chord={option.chord} />
        </div>
      ))}
    </div>
  );
}
