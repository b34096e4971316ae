/** The keymap by command, as the list of shortcuts and the manual show it. */
import { findCommand } from "../commands/table.ts";
import { type BoundCommand, commandsToOffer } from "./boundCommand.ts";
import { chordText, type KeyPlatform } from "./chord.ts";
import type { Shortcut } from "./keymap.ts";

export interface KeyRow {
  readonly line: string;
  readonly help: string;
  readonly shortcuts: ReadonlyArray<Shortcut>;
  readonly hasDefault: boolean;
  /** Its keys are not the preset's. */
  readonly isChanged: boolean;
}

/** The order is the preset's, so a row stays where it is while its keys are changed. */
export function listKeys(
  keymap: ReadonlyArray<Shortcut>,
  preset: ReadonlyArray<Shortcut>,
  platform: KeyPlatform,
): KeyRow[] {
  const all = [...preset, ...commandsToOffer(), ...keymap];
  const commands = new Map<string, BoundCommand>(all.map((bound) => [bound.line, bound]));
  const spell = (shortcuts: ReadonlyArray<Shortcut>) =>
    shortcuts
      .map(({ chord }) => chordText(chord, platform))
      .sort()
      .join(" ");

  return [...commands.values()].map(({ command, line }) => {
    const shortcuts = keymap.filter((shortcut) => shortcut.line === line);
    const defaults = preset.filter((shortcut) => shortcut.line === line);
    return {
      line,
      help: findCommand(command)?.help ?? "",
      shortcuts,
      hasDefault: defaults.length > 0,
      isChanged: spell(shortcuts) !== spell(defaults),
    };
  });
}
