import "./Orchestrator.css";
import { useComputed } from "@preact/signals";
import { ChevronDown, Waypoints } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button } from "../../kit/Button.tsx";
import { Lazy } from "../../kit/Lazy.tsx";
import { loadMarkdown } from "../../kit/Markdown.tsx";
import { conversation, isOrchestratorBusy } from "../../state/orchestrator.ts";
import { focusTerminal } from "../../state/panes.ts";
import { t } from "../../state/translate.ts";
import { TalkButton } from "../voice/VoiceButtons.tsx";
import { Composer } from "./Composer.tsx";
import { Options } from "./Options.tsx";
import { closeConversation, enterConversation, isConversationOpen, unseenTurn } from "./state.ts";

async function loadConversation() {
  const [{ Conversation }] = await Promise.all([import("./Conversation.tsx"), loadMarkdown()]);
  return Conversation;
}

function leaveOnEscape(event: KeyboardEvent): void {
  if (event.key === "Escape" && !event.isComposing) {
    focusTerminal();
  }
}

/** The input does not wait for the turns to load, or what is typed meanwhile would go to the terminal. */
function OpenConversation() {
  const scroller = useRef<HTMLDivElement>(null);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears Esc from the controls inside
    <div class="conversation" onKeyDown={leaveOnEscape}>
      <Lazy load={loadConversation} props={{ scroller }} />
      <Composer onSend={() => scroller.current?.scrollTo({ top: 0 })} />
    </div>
  );
}

type News = "working" | "held" | "failed" | "replied";

function newsOf(): News | null {
  if (isOrchestratorBusy.value) {
    return "working";
  }
  if (unseenTurn.value?.status === "failed") {
    return "failed";
  }
  if (conversation.value.held !== null) {
    return "held";
  }
  return unseenTurn.value?.status === "done" ? "replied" : null;
}

function wordsFor(news: News): string {
  return { working: t("working"), held: t("paused"), failed: t("failed"), replied: t("new reply") }[news];
}

/** The button under the cards, and the conversation that it opens. */
export function Orchestrator() {
  const isOpen = isConversationOpen.value;
  const news = useComputed(newsOf).value;

  return (
    <section class="orchestrator" data-open={isOpen} aria-label={t("Orchestrator")}>
      <div class="orchestrator-head">
        <Button
          class="orchestrator-button"
          label={t("Orchestrator")}
          icon={isOpen ? ChevronDown : Waypoints}
          command="orchestrator"
          aria-expanded={isOpen}
          onClick={isOpen ? closeConversation : enterConversation}
        >
          <span class="truncate">{t("Orchestrator")}</span>
          {news && !isOpen && (
            <span class="orchestrator-news" data-news={news}>
              {wordsFor(news)}
            </span>
          )}
        </Button>
        {isOpen && <TalkButton />}
        {isOpen && <Options />}
      </div>
      {isOpen && <OpenConversation />}
    </section>
  );
}
