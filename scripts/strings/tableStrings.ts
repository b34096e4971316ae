/** The words that the window takes from the tables of commands, settings and agents. */
import { agents } from "../../src/agents/list.ts";
import { APPROVE_PLAN, REFUSE, SKIP } from "../../src/domain/chat/inbox.ts";
import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { labelFor, MACHINES_TAB, settingEntries, settingsTabs } from "../../src/domain/config/tabs.ts";
import { Language } from "../../src/domain/language/language.ts";
import { commandEntries } from "../../src/domain/palette/entries.ts";
import { ALLOW_FOR_SESSION, ALLOW_ONCE, DENY } from "../../src/domain/permission/approval.ts";
import type { Strings } from "./project.ts";

export function tableStrings(): Strings {
  const strings: Strings = new Map();
  function add(place: string, words: ReadonlyArray<string | undefined>): void {
    for (const text of words) {
      if (text && !strings.has(text)) {
        strings.set(text, place);
      }
    }
  }

  const settings = settingEntries();
  add(
    "a tab of Settings",
    [...settingsTabs(settings), MACHINES_TAB].map(({ id }) => labelFor(id)),
  );
  for (const { key, group, label, shape } of settings) {
    const choices = (shape.enum ?? []).filter(
      (choice) => !Object.values<string>(Language.literals).includes(choice),
    );
    add(`the setting ${key}`, [labelFor(group), label, shape.description, ...choices]);
  }

  for (const { command, title, asks } of commandEntries(commandTable)) {
    const unnamed = asks.filter(({ description }) => description === "").map(({ name }) => name);
    add(`the palette's row for ember ${command.name}`, [title, ...unnamed]);
  }
  for (const { name, help, hidden, fields } of buildManifest(commandTable)) {
    const descriptions = hidden ? [] : fields.map(({ description }) => description);
    add(`the help of ember ${name}`, [help, ...descriptions]);
  }

  for (const { name, capabilities } of agents) {
    add(
      `what ${name} can do`,
      Object.values(capabilities).map(({ note }) => note),
    );
  }
  add("an answer to an agent's request", [ALLOW_ONCE, ALLOW_FOR_SESSION, DENY]);
  add("an answer to a chat", [REFUSE, APPROVE_PLAN, SKIP]);
  return strings;
}
