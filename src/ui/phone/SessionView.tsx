import { ChevronLeft, SquareTerminal } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Card } from "../../domain/session/session.ts";
import { CardBriefs } from "../frame/sidebar/CardBriefs.tsx";
import { Button } from "../kit/Button.tsx";
import { MessageField } from "../kit/MessageField.tsx";
import { Said } from "../pages/overview/Said.tsx";
import { callHost, runCommand } from "../state/commands.ts";
import { isControlUp } from "../state/host.ts";
import { keptDraft } from "../state/orchestrator.ts";
import { t } from "../state/translate.ts";
import { CardHead, shownState } from "./CardHead.tsx";
import { Questions, questionsOf } from "./Questions.tsx";
import { goHome } from "./route.ts";
import { ScreenView } from "./ScreenView.tsx";
import { Scroller } from "./Scroller.tsx";

function Reply({ card: { id, name, status } }: { readonly card: Card }) {
  const draft = useMemo(() => keptDraft(`reply.${id}`), [id]);

  async function send(): Promise<void> {
    const brief = draft.peek();
    draft.value = "";
    if (!(await runCommand("send", { session: id, brief }))) {
      draft.value = [brief, draft.peek()].filter(Boolean).join("\n");
    }
  }

  return (
    <div class="phone-foot">
      {draft.value !== "" && status.state === "question" && (
        <p class="phone-note">
          {t("This is no answer: it is sent once the question is settled and the turn has ended.")}
        </p>
      )}
      <MessageField
        label={t("Reply to {name}", { name })}
        text={draft.value}
        command="send"
        attributes={{ enterkeyhint: "send" }}
        canSend={isControlUp.value && draft.value.trim() !== ""}
        onText={(text) => {
          draft.value = text;
        }}
        onSend={send}
      />
    </div>
  );
}

export function SessionView({ card }: { readonly card: Card }) {
  const { id, status } = card;
  const [showsScreen, setShowsScreen] = useState(card.agent === null && questionsOf(card).length === 0);

  // Only the reply that it was opened for. A later one may come while the phone lies on a table.
  useEffect(() => {
    if (status.state === "done") {
      callHost("seen", { session: id, since: Math.floor(status.since) }).catch(() => {});
    }
  }, []);

  return (
    <>
      <header class="phone-session-head" data-state={shownState(card)}>
        <h1 class="visually-hidden">{card.name}</h1>
        <Button
          label={t("Back")}
          icon={ChevronLeft}
          onClick={() => (history.length > 1 ? history.back() : goHome())}
        />
        <CardHead card={card} />
        <Button
          label={card.chat ? t("Transcript") : t("Screen")}
          icon={SquareTerminal}
          aria-pressed={showsScreen}
          onClick={() => setShowsScreen(!showsScreen)}
        />
      </header>
      {showsScreen ? (
        <ScreenView card={card} />
      ) : (
        <>
          <Scroller>
            <Said card={card} isInFull isAsking={questionsOf(card).length > 0} />
            <Questions card={card} />
            <CardBriefs card={card} />
          </Scroller>
          {card.agent && <Reply card={card} />}
        </>
      )}
    </>
  );
}
