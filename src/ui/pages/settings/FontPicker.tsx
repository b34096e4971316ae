import "./fonts.css";
import { useSignal } from "@preact/signals";
import { Check, ChevronsUpDown } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { fontStack } from "../../../domain/window/fontStack.ts";
import { Popover } from "../../kit/Popover.tsx";
import { t, tReceived } from "../../state/translate.ts";
import { type FontChoice, type FontList, listFonts } from "./installedFonts.ts";
import { type ControlProps, shownText } from "./useSetting.ts";

const CONFUSABLE_GLYPHS = "0Oo 1lI| 5S rn m";
const ARROW_STEPS = new Map([
  ["ArrowDown", 1],
  ["ArrowUp", -1],
]);

type Option = FontChoice | { readonly family: string; readonly kind: "typed" };

/** The fonts that match, then the text itself, which may be any name or CSS stack. */
function optionsFor(fonts: ReadonlyArray<FontChoice>, typed: string): Option[] {
  const wanted = typed.toLowerCase();
  const matching = fonts.filter(({ family }) => family.toLowerCase().includes(wanted));
  const isListed = matching.some(({ family, kind }) => kind !== "missing" && family.toLowerCase() === wanted);
  return typed === "" || isListed ? matching : [...matching, { family: typed, kind: "typed" }];
}

function OptionText({ option }: { readonly option: Option }) {
  if (option.kind === "missing") {
    return (
      <>
        <span class="truncate">{option.family}</span>
        <span class="font-glyphs">{t("not installed")}</span>
      </>
    );
  }
  const style = { fontFamily: fontStack(option.family) };
  return (
    <>
      <span class="truncate" style={style}>
        {option.kind === "typed" ? t("Use “{family}”", { family: option.family }) : option.family}
      </span>
      <span class="font-glyphs" style={style} aria-hidden="true">
        {CONFUSABLE_GLYPHS}
      </span>
    </>
  );
}

function FontMenu({ current, onChoose }: { readonly current: string; onChoose(family: string): void }) {
  const list = useSignal<FontList | null>(null);
  const typed = useSignal("");
  const moved = useSignal<Option["family"] | null>(null);
  const input = useRef<HTMLInputElement>(null);

  const options = optionsFor(list.value?.fonts ?? [], typed.value.trim());
  const usable = options.filter(({ kind }) => kind !== "missing");
  const wanted = moved.value ?? (typed.value === "" ? current : null);
  const active = usable.find(({ family }) => family === wanted) ?? usable[0];
  const activeId = active && `font-option-${options.indexOf(active)}`;

  useEffect(() => {
    input.current?.focus();
    void listFonts().then((fonts) => {
      list.value = fonts;
    });
  }, []);
  useEffect(() => {
    document.getElementById(activeId ?? "")?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROW_STEPS.get(event.key);
    if (active && step !== undefined) {
      event.preventDefault();
      moved.value = usable.at((usable.indexOf(active) + step) % usable.length)?.family ?? null;
    } else if (active && event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      onChoose(active.family);
    }
  }

  return (
    <div class="font-menu">
      <input
        ref={input}
        type="text"
        role="combobox"
        class="field"
        aria-label={t("Filter, or type any CSS font stack")}
        placeholder={t("Filter, or type any CSS font stack")}
        aria-expanded="true"
        aria-controls="font-options"
        aria-activedescendant={activeId}
        spellcheck={false}
        value={typed.value}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
          moved.value = null;
        }}
        onKeyDown={onKeyDown}
      />
      <div id="font-options" role="listbox" aria-label={t("Fonts")} aria-busy={list.value === null}>
        {options.map((option, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard stays in the field above
          <div
            key={`${option.kind} ${option.family}`}
            id={`font-option-${index}`}
            role="option"
            tabIndex={-1}
            class="font-option"
            data-kind={option.kind}
            aria-selected={option === active}
            aria-disabled={option.kind === "missing"}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => option.kind !== "missing" && onChoose(option.family)}
          >
            <Check
              size={14}
              aria-hidden="true"
              visibility={option.family === current ? "visible" : "hidden"}
            />
            <OptionText option={option} />
          </div>
        ))}
      </div>
      <p class="setting-note" role="status">
        {list.value === null ? t("Looking for fonts…") : tReceived(list.value.problem ?? "")}
      </p>
    </div>
  );
}

export function FontPicker({ setting }: ControlProps) {
  const anchor = useSignal<HTMLElement | null>(null);
  const family = shownText(setting);
  const close = () => {
    anchor.value = null;
  };

  return (
    <>
      <button
        id={`${setting.labelId}-value`}
        type="button"
        class="field font-button"
        aria-labelledby={`${setting.labelId} ${setting.labelId}-value`}
        aria-describedby={setting.aboutId}
        aria-haspopup="dialog"
        aria-expanded={anchor.value !== null}
        onClick={({ currentTarget }) => {
          anchor.value = anchor.value ? null : currentTarget;
        }}
      >
        <span class="truncate" style={{ fontFamily: family && fontStack(family) }}>
          {family || t("Same as the terminal")}
        </span>
        <ChevronsUpDown size={14} aria-hidden="true" />
      </button>
      {anchor.value && (
        <Popover anchor={anchor.value} label={t("Choose a font")} placement="bottom-end" onClose={close}>
          <FontMenu
            current={family}
            onChoose={(chosen) => {
              setting.set(chosen);
              close();
            }}
          />
        </Popover>
      )}
    </>
  );
}
