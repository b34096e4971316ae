/** The chat's commands as a window runs them: each shows what it made, or says what it did. */
import * as Result from "effect/Result";
import type { CommandInput } from "../../../domain/commands/table.ts";
import { findSession } from "../../../domain/session/findSession.ts";
import type { Card } from "../../../domain/session/session.ts";
import { countWords } from "../../kit/words.ts";
import { type ShownChat, shownChat, wantedEntry } from "../../state/chats.ts";
import { callHost, runCommand, type WindowCommands } from "../../state/commands.ts";
import { desktop } from "../../state/desktop.ts";
import { activeCard, cards, showSession } from "../../state/sessions.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";

const LONGEST_FILE_NAME = 60;

function chatCard(reference: string | undefined): Card {
  const index = reference === undefined ? undefined : findSession(cards.peek(), reference);
  const card = index
    ? cards.peek()[Result.getOrThrowWith(index, (why) => new Error(why))]
    : activeCard.peek();
  if (!card?.chat) {
    throw new Error(t("That session is not a chat. Start one with `ember chat new`."));
  }
  return card;
}

export async function restoreTurn(input: CommandInput<"chat restore">): Promise<void> {
  const session = chatCard(input.session).id;
  const { files, undo } = await callHost("chat restore", { ...input, session });
  if (files.length === 0) {
    showToast({ tone: "info", message: t("The files are already as they were then.") });
    return;
  }
  showToast({
    tone: "info",
    message: countWords(files.length, "Restored 1 file.", "Restored {count} files."),
    action: {
      label: t("Undo"),
      run: () => void runCommand("checkpoint restore", { checkpoint: undo.id, session }),
    },
  });
}

/** On the Review page, where its lines can be commented on. */
async function showDiff(input: CommandInput<"chat diff">): Promise<void> {
  const { id } = chatCard(input.session);
  const { at } = await callHost("chat diff", { ...input, session: id });
  showSession(id);
  await runCommand("review source", at === null ? { source: "last-turn" } : { source: "turn", at });
}

async function saveAsFile(input: CommandInput<"chat export">): Promise<void> {
  const { name, markdown } = await callHost("chat export", input);
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? ["chat"];
  await desktop.saveFile(`${[...words.join("-")].slice(0, LONGEST_FILE_NAME).join("")}.md`, markdown);
}

async function reveal({ session, entry }: CommandInput<"chat reveal">): Promise<void> {
  const isClosed = session !== undefined && Result.isFailure(findSession(cards.peek(), session));
  const { id } = isClosed ? await callHost("chat reopen", { chat: session }) : chatCard(session);
  wantedEntry.value = { session: id, entry };
  showSession(id);
}

function chatOnShow(reference: string | undefined): ShownChat {
  const chat = shownChat.peek();
  if (chat?.session !== chatCard(reference).id) {
    throw new Error(t("That chat is not on show. Go to it first."));
  }
  return chat;
}

export const chatCommands: WindowCommands = {
  "chat new": {
    async run(input) {
      const dir = activeCard.peek()?.cwd;
      showSession((await callHost("chat new", { ...(dir !== undefined && { dir }), ...input })).id);
    },
  },
  "chat reopen": { run: async (input) => showSession((await callHost("chat reopen", input)).id) },
  "chat branch": { run: async (input) => showSession((await callHost("chat branch", input)).id) },
  "chat terminal": { run: async (input) => showSession((await callHost("chat terminal", input)).id) },
  "chat restore": { run: restoreTurn },
  "chat diff": { run: showDiff },
  "chat export": { run: saveAsFile },
  "chat reveal": { run: reveal },
  "chat model": {
    run: (input) =>
      input.use ? callHost("chat model", input) : chatOnShow(input.session).openPicker("model"),
  },
  "chat thinking": {
    run: (input) =>
      input.use ? callHost("chat thinking", input) : chatOnShow(input.session).openPicker("thinking"),
  },
  "chat toggle-plan": {
    run() {
      const { id, chat } = chatCard(undefined);
      return callHost("chat mode", { session: id, mode: chat?.planning ? "act" : "plan" });
    },
    takesKey: () => shownChat.peek() !== null,
    repeats: false,
  },
};
