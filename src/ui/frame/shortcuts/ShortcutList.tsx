import "./ShortcutList.css";
import { useComputed, useSignal } from "@preact/signals";
import { Search, X } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { chordOf, chordText } from "../../../domain/keys/chord.ts";
import { presetKeymap, shortcutOn } from "../../../domain/keys/keymap.ts";
import { type KeyRow, listKeys } from "../../../domain/keys/listing.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { callHost, describeFailure } from "../../state/commands.ts";
import { keyPlatform } from "../../state/desktop.ts";
import { keymap } from "../../state/keyboard.ts";
import { settings } from "../../state/settings.ts";
import { t, tReceived } from "../../state/translate.ts";
import { moveInList } from "./moveInList.ts";
import { type Recording, ShortcutRow } from "./ShortcutRow.tsx";
import { isShortcutListOpen } from "./state.ts";

function close(): void {
  isShortcutListOpen.value = false;
}

/** The key that opened the list closes it. */
function closeOnOwnKey(event: KeyboardEvent): void {
  const chord = chordOf(event, keyPlatform);
  if (chord && shortcutOn(keymap.value, chord)?.command === "shortcuts") {
    event.preventDefault();
    if (!event.repeat) {
      close();
    }
  }
}

function matches(row: KeyRow, query: string): boolean {
  const keys = row.shortcuts.map(({ chord }) => chordText(chord, keyPlatform));
  const text = [tReceived(row.help), row.line, ...keys].join(" ").toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function OpenList() {
  const [query, setQuery] = useState("");
  const [recording, setRecording] = useState<Recording | null>(null);
  const [problem, setProblem] = useState("");
  const isClassic = settings.value.keys.preset === "classic";
  const rows = useComputed(() =>
    listKeys(keymap.value, presetKeymap(keyPlatform, settings.value.keys.preset), keyPlatform),
  ).value.filter((row) => matches(row, query));

  // A toast would be behind the dialog.
  function attempt(work: Promise<unknown>): void {
    work.then(
      () => setProblem(""),
      (failure) => setProblem(describeFailure(failure)),
    );
  }

  const sections = [
    { title: t("Ember's keys"), rows: rows.filter((row) => row.hasDefault) },
    { title: t("More commands"), rows: rows.filter((row) => !row.hasDefault) },
  ].filter((section) => section.rows.length > 0);

  const stop = useSignal<string | undefined>(undefined);
  useLayoutEffect(() => {
    stop.value = sections[0]?.rows[0]?.line;
  }, [query]);

  function noteRow({ target }: FocusEvent): void {
    stop.value = (target as Element).closest<HTMLElement>(".shortcut")?.dataset.command ?? stop.peek();
  }

  function press(event: KeyboardEvent): void {
    closeOnOwnKey(event);
    moveInList(event);
  }

  return (
    <Dialog title={t("Keyboard shortcuts")} bare class="shortcut-dialog" onClose={close}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls inside */}
      <div class="shortcut-list" onKeyDown={press} onFocusIn={noteRow}>
        <div class="shortcut-search">
          <Search size={16} strokeWidth={1.75} aria-hidden="true" />
          <input
            autofocus
            spellcheck={false}
            aria-label={t("Filter the shortcuts")}
            placeholder={t("Filter shortcuts by name or key")}
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
          <Button label={t("Close")} icon={X} onClick={close} />
        </div>
        <div class="shortcut-sections">
          {sections.map((section) => (
            <section key={section.title}>
              <h2>{section.title}</h2>
              <ul>
                {section.rows.map((row) => (
                  <ShortcutRow
                    key={row.line}
                    row={row}
                    recording={recording}
                    stop={stop}
                    onRecord={setRecording}
                    onReset={() =>
                      attempt(callHost("shortcuts reset", { command: row.line, platform: keyPlatform }))
                    }
                  />
                ))}
              </ul>
            </section>
          ))}
          {sections.length === 0 && (
            <p class="shortcut-none" role="status">
              <Prose text={t("Nothing matches. `ember bind` gives a key to any command, with any words.")} />
            </p>
          )}
        </div>
        <div class="shortcut-foot">
          <p role={problem ? "alert" : undefined}>
            <Prose
              text={
                problem ||
                t(
                  "To change a key, click it, or use the arrows and Enter. Shift+Enter gives agents a new line.",
                )
              }
            />
          </p>
          <label>
            <input
              type="checkbox"
              checked={isClassic}
              onChange={() =>
                attempt(callHost("set", { path: "keys.preset", value: isClassic ? "default" : "classic" }))
              }
            />
            {t("Classic: also Ctrl+K, F and B")}
          </label>
        </div>
      </div>
    </Dialog>
  );
}

export function ShortcutList() {
  return isShortcutListOpen.value ? <OpenList /> : null;
}
