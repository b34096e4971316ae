import { CircleAlert, SquareTerminal } from "lucide-preact";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { t, tReceived } from "../../state/translate.ts";
import type { ChatModel } from "./ChatModel.ts";
import { Retry, SessionLink } from "./timeline/pieces.tsx";

/** What keeps a chat from going on, and the way out. */
export function Standing({ chat }: { readonly chat: ChatModel }) {
  const { error = null, terminal = null, phase } = chat.state.value ?? {};
  const { count, problem } = chat.entries;

  if (phase === "terminal") {
    return (
      <Banner
        icon={SquareTerminal}
        actions={<SessionLink session={terminal} label={t("Go to the terminal")} />}
      >
        {t("This conversation is open in a terminal. Close that to go on here.")}
      </Banner>
    );
  }
  if (problem.value !== null) {
    const tryAgain = () => {
      problem.value = null;
      chat.scroller.settle();
    };
    return (
      <Banner
        icon={CircleAlert}
        tone="error"
        actions={<Button label={t("Retry")} tone="plain" onClick={tryAgain} />}
      >
        <strong>{t("Earlier entries did not load.")}</strong> {tReceived(problem.value)}
      </Banner>
    );
  }

  // A turn's own error is in the timeline, with its own way to retry.
  const last = chat.entries.signalOf(count.value)?.value;
  if (error === null || chat.isBusy.value || (last?.kind === "end" && last.error === error)) {
    return null;
  }
  return (
    <Banner icon={CircleAlert} tone="error" actions={<Retry chat={chat} />}>
      <p class="chat-error">
        <Prose text={tReceived(error)} />
      </p>
    </Banner>
  );
}
