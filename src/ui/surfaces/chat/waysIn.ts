/** What the palette and the new-session menu offer of chats. */
import { ClipboardList, MessageSquare } from "lucide-preact";
import { wordsOf } from "../../../domain/chat/search.ts";
import type { ChatHit } from "../../../domain/chat/state.ts";
import type { CommandOutput } from "../../../domain/commands/table.ts";
import { abbreviateHome } from "../../../domain/window/cardText.ts";
import type { Choice, Listing } from "../../frame/palette/choice.ts";
import { agoWords, countWords } from "../../kit/words.ts";
import { callHost } from "../../state/commands.ts";
import { welcome } from "../../state/host.ts";
import { activeCard } from "../../state/sessions.ts";
import { t } from "../../state/translate.ts";

export const CHATS_MARK = "%";

export type ChatAgents = CommandOutput<"chat agents">;

export function chatStarters(agents: ChatAgents) {
  return agents
    .filter(({ installed }) => installed)
    .flatMap(({ id: agent, name, capabilities }) => {
      const plain = { title: t("New {name} chat", { name }), icon: MessageSquare, input: { agent } };
      const title = t("New {name} chat in plan mode", { name });
      return capabilities.plan
        ? [plain, { title, icon: ClipboardList, input: { agent, plan: true } }]
        : [plain];
    });
}

function hitChoice({ session, name, isOpen, entry, excerpt }: ChatHit, words: ReadonlyArray<string>): Choice {
  const lowered = excerpt.toLowerCase();
  const marks = words.flatMap((word) => {
    const start = lowered.indexOf(word);
    return start === -1 ? [] : Array.from({ length: word.length }, (_, index) => start + index);
  });
  return {
    title: excerpt,
    marks,
    detail: isOpen ? name : t("{name}, closed", { name }),
    icon: MessageSquare,
    action: { kind: "run", command: "chat reveal", input: { session, entry } },
  };
}

/** Those of the chat on show come first, however many others have the words. */
export async function chatHits(query: string): Promise<Choice[]> {
  const card = activeCard.peek();
  const [here, everywhere] = await Promise.all([
    card?.chat ? callHost("chat search", { query, in: card.id }) : [],
    callHost("chat search", { query }),
  ]);
  const hits = [...here, ...everywhere.filter(({ session }) => session !== card?.id)];
  return hits.map((hit) => hitChoice(hit, wordsOf(query)));
}

export async function chatListing(query: string): Promise<Listing> {
  if (query !== "") {
    return { choices: await chatHits(query), empty: t("No chat has that.") };
  }

  const choices = (await callHost("chat list", {})).map(({ id, name, isOpen, ...chat }): Choice => {
    const facts = [
      !isOpen && t("closed"),
      countWords(chat.turns, "1 turn", "{count} turns"),
      agoWords(chat.updatedAt),
      abbreviateHome(chat.cwd, welcome.peek()?.userHome ?? ""),
    ];
    return {
      title: name,
      detail: facts.filter(Boolean).join(" · "),
      icon: MessageSquare,
      action: isOpen
        ? { kind: "run", command: "focus", input: { session: id } }
        : { kind: "run", command: "chat reopen", input: { chat: id } },
    };
  });
  return { choices, empty: t("No chats yet. Choose “New chat” in the palette to start one.") };
}
