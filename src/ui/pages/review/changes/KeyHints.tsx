import { type Chord, chordLabels } from "../../../../domain/keys/chord.ts";
import type { RowAction, Stop } from "../../../../domain/review/view/commands.ts";
import { keyPlatform } from "../../../state/desktop.ts";
import { chordFor } from "../../../state/keyboard.ts";
import { t } from "../../../state/translate.ts";
import { hidesWhitespace } from "./diff.ts";

function spell(...chords: ReadonlyArray<Chord | undefined>): string {
  const labels = chords.flatMap((chord) => (chord ? [chordLabels(chord, keyPlatform).join("+")] : []));
  return labels.map((label) => (label.length === 1 ? label.toLowerCase() : label)).join(" ");
}

const onRow = (action: RowAction) => spell(chordFor("review row", { action }));
const toStop = (stop: Stop) =>
  spell(chordFor("review next", { stop }), chordFor("review previous", { stop }));

/** The keys as the person has bound them. */
export function KeyHints() {
  const hints = [
    [onRow("comment"), t("comment")],
    [toStop("change"), t("change")],
    [toStop("file"), t("file")],
    [toStop("comment"), t("thread")],
    [onRow("resolve"), t("resolve")],
    [onRow("fold"), t("fold")],
    [onRow("edit"), t("edit")],
  ];
  return (
    <p class="review-hints">
      {hints
        .filter(([keys]) => keys !== "")
        .map(([keys, action]) => (
          <span key={keys}>
            <kbd>{keys}</kbd> {action}
          </span>
        ))}
      {hidesWhitespace.value && <strong>{t("Whitespace changes are hidden")}</strong>}
    </p>
  );
}
