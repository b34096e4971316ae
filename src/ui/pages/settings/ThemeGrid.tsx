import "./ThemeGrid.css";
import { useSignal } from "@preact/signals";
import { Check, ListFilter } from "lucide-preact";
import { useState } from "preact/hooks";
import { Mode } from "../../../domain/config/settings.ts";
import { allThemes, themeKey } from "../../../domain/theme/catalog.ts";
import type { Theme } from "../../../domain/theme/theme.ts";
import { sideOf, themeFor } from "../../../domain/theme/themeFor.ts";
import { Prose } from "../../kit/Prose.tsx";
import { callHost } from "../../state/commands.ts";
import { settings } from "../../state/settings.ts";
import { t, tReceived } from "../../state/translate.ts";
import { useWrites } from "./useSetting.ts";

/** Lines of make-believe output: each word is a slot of the palette, or the text colour, and a width. */
// biome-ignore format: one row for each line
const SKETCH: ReadonlyArray<ReadonlyArray<readonly [slot: number | "text", width: number]>> = [
  [[2, 8], [4, 28], ["text", 44]],
  [[5, 20], ["text", 16], [3, 36], [6, 16]],
  [[1, 24], [8, 40]],
];
const WORD_GAP = 4;
const LINE_STEP = 12;

function Sketch({ theme }: { readonly theme: Theme }) {
  const words = SKETCH.flatMap((line, row) =>
    line.map(([slot, width], column) => ({
      x: line.slice(0, column).reduce((x, [, before]) => x + before + WORD_GAP, 12),
      y: 14 + row * LINE_STEP,
      width,
      fill: slot === "text" ? theme.foreground : theme.ansi[slot],
    })),
  );
  return (
    <svg class="theme-sketch" style={{ background: theme.background }} aria-hidden="true">
      {words.map((word) => (
        <rect key={`${word.x} ${word.y}`} {...word} height={5} rx={2.5} />
      ))}
      <rect x={86} y={35} width={6} height={11} rx={1} fill={theme.accent} />
    </svg>
  );
}

function originOf({ name, credit }: Theme): string {
  if (credit) {
    return credit.author;
  }
  return Object.hasOwn(settings.value.themes, name) ? t("Yours") : "Ember";
}

/** A group of radio buttons for each side, with the theme that the side remembers checked. */
export function ThemeGrid({ themes }: { readonly themes: ReadonlyArray<Theme> }) {
  const { pending, error, write } = useWrites();
  const pendingTheme = themes.find(({ name }) => name === pending);
  const choose = ({ name }: Theme) => void write(name, () => callHost("theme", { name: [name] }));

  // The side in force comes first. The order is fixed at the start, so that no tile moves when it is clicked.
  const [order] = useState(
    settings.value.theme.mode === "night" ? Mode.literals : Mode.literals.toReversed(),
  );

  const sides = order.map((side) => {
    const ofSide = themes.filter((theme) => sideOf(theme) === side);
    const chosen =
      pendingTheme && sideOf(pendingTheme) === side ? pendingTheme : themeFor(settings.value, side);
    const title = side === "night" ? t("Night themes") : t("Day themes");
    return (
      ofSide.length > 0 && (
        <section key={side} class="settings-group">
          <h2>{title}</h2>
          <div role="radiogroup" aria-label={title} class="theme-grid">
            {ofSide.map((theme) => (
              <label key={theme.name} class="theme-tile">
                <input
                  type="radio"
                  class="covering-radio"
                  name={`theme-${side}`}
                  aria-label={theme.name}
                  title={`${theme.name}, ${originOf(theme)}`}
                  checked={theme.name === chosen.name}
                  // Not `onChange`: a click on what the other side remembers must switch to it.
                  onClick={() => choose(theme)}
                />
                <Sketch theme={theme} />
                <span class="theme-name">
                  <span class="truncate">{theme.name}</span>
                  {theme.name === chosen.name && <Check size={14} aria-hidden="true" />}
                </span>
                <span class="theme-origin truncate">{originOf(theme)}</span>
              </label>
            ))}
          </div>
        </section>
      )
    );
  });

  return (
    <>
      {error !== null && (
        <p role="alert" class="setting-error theme-error">
          {tReceived(error)}
        </p>
      )}
      {sides}
    </>
  );
}

function matches(theme: Theme, filter: string): boolean {
  const kind = theme.dark ? "dark" : "light";
  const text = themeKey([theme.name, originOf(theme), theme.credit?.project, kind].join(" "));
  return filter.split(/\s+/).every((word) => text.includes(themeKey(word)));
}

export function ThemeBrowser() {
  const filter = useSignal("");
  const every = allThemes(settings.value.themes);
  const themes = every.filter((theme) => matches(theme, filter.value));

  return (
    <>
      <label class="field search-field theme-filter">
        <ListFilter size={16} strokeWidth={1.75} aria-hidden="true" />
        <input
          type="search"
          aria-label={t("Filter themes")}
          placeholder={t("Filter {count} themes by name, dark or light", { count: every.length })}
          spellcheck={false}
          value={filter.value}
          onInput={({ currentTarget }) => {
            filter.value = currentTarget.value;
          }}
        />
      </label>
      <ThemeGrid themes={themes} />
      <p class="setting-note settings-file" role="status">
        {themes.length === 0 && `${t("No theme matches.")} `}
        <Prose
          text={t("Add a Windows Terminal scheme or a Ghostty theme with `ember theme import <file>`.")}
        />
      </p>
    </>
  );
}
