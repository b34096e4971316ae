import { type ReadonlySignal, useComputed } from "@preact/signals";
import { Plus, Undo2 } from "lucide-preact";
import { useRef } from "preact/hooks";
import { type Chord, chordText } from "../../../domain/keys/chord.ts";
import type { KeyRow } from "../../../domain/keys/listing.ts";
import { Button, commandHint } from "../../kit/Button.tsx";
import { Keys } from "../../kit/Keys.tsx";
import { useTooltip } from "../../kit/Tooltip.tsx";
import { keyPlatform } from "../../state/desktop.ts";
import { reachesWindow } from "../../state/keyboard.ts";
import { t, tReceived } from "../../state/translate.ts";
import { KeyRecorder } from "./KeyRecorder.tsx";

export interface Recording {
  readonly line: string;
  readonly replaces: Chord | null;
}

export interface ShortcutRowProps {
  readonly row: KeyRow;
  readonly recording: Recording | null;
  /** The line of the one row that Tab stops in. */
  readonly stop: ReadonlySignal<string | undefined>;
  readonly onRecord: (recording: Recording | null) => void;
  readonly onReset: () => void;
}

function noteOn({ shortcuts }: KeyRow): string {
  if (shortcuts.some(({ when }) => when === "split")) {
    return t("in a split");
  }
  if (shortcuts.length > 0 && shortcuts.every(({ when }) => when === "review")) {
    return t("on the Review page");
  }
  return shortcuts.some(({ when }) => when === "noFullScreenProgram")
    ? t("not in a full-screen program")
    : "";
}

interface BoundKeyProps extends Pick<ShortcutRowProps, "onRecord"> {
  readonly chord: Chord;
  readonly line: string;
  readonly tabIndex: number;
}

function BoundKey({ chord, line, tabIndex, onRecord }: BoundKeyProps) {
  const key = chordText(chord, keyPlatform);
  const label = reachesWindow(chord) ? t("Change this key") : t("A browser tab keeps this key for itself");
  const tooltip = useTooltip(commandHint(label, "bind", { key: "KEY", command: line, instead: key }));
  return (
    <button
      {...tooltip}
      type="button"
      class="shortcut-key"
      data-reachable={reachesWindow(chord)}
      data-key={key}
      tabIndex={tabIndex}
      onClick={() => onRecord({ line, replaces: chord })}
    >
      <span class="visually-hidden">{t("Change this key for {line}:", { line })}</span>
      <Keys chord={chord} />
    </button>
  );
}

export function ShortcutRow({ row, recording, stop, onRecord, onReset }: ShortcutRowProps) {
  const element = useRef<HTMLLIElement>(null);
  const { line } = row;
  const note = noteOn(row);
  const isStop = useComputed(() => stop.value === line).value;
  const tabIndexOf = (position: number) => (isStop && position === 0 ? 0 : -1);

  /** The one control that a row always has. */
  function keepKeyboard(): void {
    element.current?.querySelector<HTMLElement>(".shortcut-add")?.focus();
  }

  function stopRecording(): void {
    keepKeyboard();
    onRecord(null);
  }

  function reset(): void {
    keepKeyboard();
    onReset();
  }

  return (
    <li ref={element} class="shortcut" data-command={line}>
      <p class="truncate" title={line}>
        {line}
      </p>
      <p class="shortcut-help">{note ? `${tReceived(row.help)} (${note})` : tReceived(row.help)}</p>
      <div class="shortcut-keys">
        {row.isChanged && (
          <Button
            label={t("Reset the keys for {line}", { line })}
            icon={Undo2}
            command="shortcuts reset"
            input={{ command: line }}
            tabIndex={-1}
            onClick={reset}
          />
        )}
        {row.shortcuts.map(({ chord }, position) => (
          <BoundKey
            key={chordText(chord, keyPlatform)}
            chord={chord}
            line={line}
            tabIndex={tabIndexOf(position)}
            onRecord={onRecord}
          />
        ))}
        <Button
          label={t("Add a key for {line}", { line })}
          class="shortcut-add"
          icon={Plus}
          tabIndex={tabIndexOf(row.shortcuts.length)}
          command="bind"
          input={{ key: "KEY", command: line }}
          onClick={() => onRecord({ line, replaces: null })}
        />
      </div>
      {recording?.line === line && (
        <KeyRecorder key={JSON.stringify(recording)} {...recording} onDone={stopRecording} />
      )}
    </li>
  );
}
