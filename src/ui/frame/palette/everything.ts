/** What the palette lists with no prefix. */

import { ChevronRight, Flame, MessageSquare, Server, SquareTerminal } from "lucide-preact";
import { joinLine } from "../../../domain/commands/splitLine.ts";
import { type CommandName, commandTable } from "../../../domain/commands/table.ts";
import type { NamedAgent } from "../../../domain/commands/vocabulary.ts";
import { type CommandEntry, commandEntries } from "../../../domain/palette/entries.ts";
import type { Card } from "../../../domain/session/session.ts";
import { needsYou } from "../../../domain/status/status.ts";
import { chordFor } from "../../state/keyboard.ts";
import { machines } from "../../state/machines.ts";
import { activeCard, cards, recentCards } from "../../state/sessions.ts";
import { settings } from "../../state/settings.ts";
import { shortPath } from "../../state/shortPath.ts";
import { surroundings } from "../../state/surroundings.ts";
import { t, tReceived } from "../../state/translate.ts";
import { CHATS_MARK, type ChatAgents, chatStarters } from "../../surfaces/chat/waysIn.ts";
import { stateWords } from "../sidebar/CardState.tsx";
import type { Choice } from "./choice.ts";
import { actionFor } from "./steps.ts";

/** These have a prefix, which lists what they take better than a question could. */
const PREFIXED = new Map([
  ["chat list", CHATS_MARK],
  ["chat reopen", CHATS_MARK],
  ["chat search", CHATS_MARK],
  ["exec", ">"],
  ["project open", "@"],
  ["script", "!"],
  ["search", "?"],
  ["theme", "#"],
]);

let entries: ReadonlyArray<CommandEntry> | undefined;

function commandChoice(entry: CommandEntry): Choice {
  const { command, input, asks } = entry;
  const prefix = PREFIXED.get(command.name);
  const line = joinLine(command, input);
  return {
    title: tReceived(entry.title) + (prefix !== undefined || asks.length > 0 ? "…" : ""),
    detail: line === entry.title.toLowerCase() ? "" : line,
    keywords: [line, ...command.aliases].join(" "),
    icon: ChevronRight,
    chord: chordFor(command.name as CommandName, input),
    action: prefix === undefined ? actionFor(entry) : { kind: "type", text: prefix },
  };
}

/** While a port is on offer, the row that frees it names the process, and can end no other. */
function withOffer(entry: CommandEntry): CommandEntry {
  const holder = activeCard.value && surroundings.value.get(activeCard.value.id)?.conflict?.holder;
  if (entry.command.name !== "port free" || !holder) {
    return entry;
  }
  const { name, port, pid } = holder;
  return { ...entry, title: t("Free the blocked port: end {name}", { name }), input: { port, pid } };
}

function iconOf({ chat, agent }: Card) {
  if (chat) {
    return MessageSquare;
  }
  return agent ? Flame : SquareTerminal;
}

/** The one shown before comes first, so that Enter alone goes back to it. */
function sessionChoices(): Choice[] {
  const byRecency = [...new Set([...recentCards.value, ...cards.value])];
  return byRecency
    .filter((card) => card !== activeCard.value)
    .map((card) => {
      const branch = surroundings.value.get(card.id)?.checkout?.status?.head;
      const folder = shortPath(card.cwd);
      const facts = [card.agent?.name, folder, branch].filter(Boolean);
      return {
        title: card.name,
        detail: [stateWords(card.status.state), ...facts].join(" · "),
        keywords: facts.join(" "),
        icon: iconOf(card),
        chord: chordFor("jump", { position: cards.value.indexOf(card) + 1 }),
        needsYou: needsYou(card.status.state) && card.status.state !== "done",
        action: { kind: "run", command: "focus", input: { session: card.id } },
      };
    });
}

function starterChoices(agents: ReadonlyArray<NamedAgent>): Choice[] {
  const here = activeCard.value ? { dir: activeCard.value.cwd } : {};
  const ofAgents = agents.map(
    ({ id, name }): Choice => ({
      title: t("New {name} session", { name }),
      detail: `new --agent ${id}`,
      keywords: `${name} ${id}`,
      icon: Flame,
      action: { kind: "run", command: "new", input: { agent: id, ...here } },
    }),
  );
  const ofProfiles = Object.entries(settings.value.profiles).map(
    ([profile, { command, args = [] }]): Choice => ({
      title: t("New {name} session", { name: profile }),
      detail: [command, ...args].join(" "),
      keywords: `${profile} profile`,
      icon: SquareTerminal,
      chord: chordFor("new", { profile }),
      action: { kind: "run", command: "new", input: { profile } },
    }),
  );
  const ofMachines = machines.value
    .filter(({ state }) => state === "connected")
    .map(
      ({ name }): Choice => ({
        title: t("New session on {name}", { name }),
        detail: `new --on ${name}`,
        keywords: `${name} remote ssh`,
        icon: Server,
        action: { kind: "run", command: "new", input: { on: name } },
      }),
    );
  return [...ofProfiles, ...ofAgents, ...ofMachines];
}

function chatChoices(agents: ChatAgents): Choice[] {
  return chatStarters(agents).map(({ title, icon, input }) => ({
    title,
    icon,
    detail: `chat new --agent ${input.agent}${"plan" in input ? " --plan" : ""}`,
    action: { kind: "run", command: "chat new", input },
  }));
}

export function everything(agents: ReadonlyArray<NamedAgent>, chatAgents: ChatAgents): Choice[] {
  entries ??= commandEntries(commandTable);
  const commands = entries.map(withOffer).map(commandChoice);
  return [
    ...sessionChoices(),
    ...commands.slice(0, 1),
    ...starterChoices(agents),
    ...chatChoices(chatAgents),
    ...commands.slice(1),
  ];
}
