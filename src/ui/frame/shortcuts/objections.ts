import * as Result from "effect/Result";
import { findCommand } from "../../../domain/commands/table.ts";
import { type Chord, chordText } from "../../../domain/keys/chord.ts";
import { isReservedByBrowsers, readBinding, shortcutOn } from "../../../domain/keys/keymap.ts";
import { keyPlatform } from "../../state/desktop.ts";
import { keymap } from "../../state/keyboard.ts";
import { t, tReceived } from "../../state/translate.ts";

export interface Objection {
  readonly message: string;
  /** Whether the key may be taken all the same. */
  readonly canOverrule: boolean;
}

function isUsedByPrograms({ ctrl, alt, shift, meta, key }: Chord): boolean {
  return ctrl !== alt && !shift && !meta && /^[A-Z]$/.test(key);
}

/** What a person should know before `chord` is given to the command `line`. */
export function objectionTo(chord: Chord, line: string): Objection | null {
  const key = chordText(chord, keyPlatform);
  const readable = readBinding(key, line, keyPlatform);
  if (Result.isFailure(readable)) {
    return { message: readable.failure, canOverrule: false };
  }

  const holder = shortcutOn(keymap.value, chord);
  if (holder?.line === line) {
    return null;
  }
  if (holder) {
    const values = { key, line: holder.line, help: tReceived(findCommand(holder.command)?.help ?? "") };
    const isItsLast = keymap.value.filter((other) => other.line === holder.line).length === 1;
    const message = isItsLast
      ? t("`{key}` is the only key for `{line}` ({help}).", values)
      : t("`{key}` runs `{line}` ({help}), which has another key too.", values);
    return { message, canOverrule: true };
  }
  if (isReservedByBrowsers(chord, keyPlatform)) {
    return {
      message: t("A browser tab keeps `{key}` for itself, so it will not work in one.", { key }),
      canOverrule: true,
    };
  }
  if (isUsedByPrograms(chord)) {
    return {
      message: t("Shells and agents use `{key}`, and would no longer get it.", { key }),
      canOverrule: true,
    };
  }
  return null;
}
