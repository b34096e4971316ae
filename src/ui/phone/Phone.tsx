import { Inbox, LayoutList, ListTodo, Waypoints, WifiOff } from "lucide-preact";
import { pairingCodeIn } from "../../domain/device/address.ts";
import { Banner } from "../kit/Banner.tsx";
import { EmptyState } from "../kit/EmptyState.tsx";
import { Toasts } from "../kit/Toasts.tsx";
import { useLasting } from "../kit/useLasting.ts";
import { isControlUp, isLoaded } from "../state/host.ts";
import { cards, needsYouCount } from "../state/sessions.ts";
import { numberWords, t } from "../state/translate.ts";
import { standing } from "./connect.ts";
import { CardsView, InboxView } from "./lists.tsx";
import { OrchestratorView } from "./OrchestratorView.tsx";
import { Pairing } from "./Pairing.tsx";
import { route, sessionRoute } from "./route.ts";
import { SessionView } from "./SessionView.tsx";
import { TodoView } from "./TodoView.tsx";

/** A reconnection that takes less than this is not worth a word. */
const PATIENCE_MS = 1500;

const INBOX = { id: "inbox", icon: Inbox, title: () => t("Inbox"), View: InboxView };
const TABS = [
  INBOX,
  { id: "sessions", icon: LayoutList, title: () => t("Sessions"), View: CardsView },
  { id: "orchestrator", icon: Waypoints, title: () => t("Orchestrator"), View: OrchestratorView },
  { id: "todo", icon: ListTodo, title: () => t("Todo"), View: TodoView },
];

function Connected() {
  const isAway = useLasting(!isControlUp.value, PATIENCE_MS);
  const card = cards.value.find(({ id }) => sessionRoute(id) === route.value);
  const tab = TABS.find(({ id }) => id === route.value) ?? INBOX;
  const advice = t("Ember must be running on the computer, with the phone on in Settings › Labs.");

  return (
    <div class="phone" data-connected={isControlUp.value}>
      <main>
        {isAway && isLoaded.value && (
          <Banner icon={WifiOff}>
            <strong>{t("Reconnecting…")}</strong> {advice}
          </Banner>
        )}
        {card ? <SessionView key={card.id} card={card} /> : <h1 class="phone-title">{tab.title()}</h1>}
        {!card && isLoaded.value && <tab.View />}
        {!isLoaded.value && (
          <EmptyState pose="working" title={t("Connecting…")} text={isAway ? advice : ""} />
        )}
        <Toasts />
      </main>
      <nav class="phone-tabs" aria-label={t("Views")}>
        {TABS.map(({ id, icon: Icon, title }) => (
          <a key={id} href={`#${id}`} aria-current={!card && id === tab.id ? "page" : undefined}>
            <Icon size={20} strokeWidth={1.75} aria-hidden="true" />
            <span class="truncate">{title()}</span>
            {id === INBOX.id && needsYouCount.value > 0 && <b>{numberWords(needsYouCount.value)}</b>}
          </a>
        ))}
      </nav>
    </div>
  );
}

export function Phone() {
  const code = pairingCodeIn(`#${route.value}`);
  return code === null && standing.value === "paired" ? <Connected /> : <Pairing key={code} code={code} />;
}
