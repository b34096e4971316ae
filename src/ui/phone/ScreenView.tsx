import { useEffect, useState } from "preact/hooks";
import type { Card, SessionId } from "../../domain/session/session.ts";
import { Button } from "../kit/Button.tsx";
import { MessageField } from "../kit/MessageField.tsx";
import { useLasting } from "../kit/useLasting.ts";
import { DEAF_MS } from "../pages/overview/steady.ts";
import { callHost, describeRetried, runCommand } from "../state/commands.ts";
import { isControlUp } from "../state/host.ts";
import { t } from "../state/translate.ts";
import { greeting } from "./connect.ts";

const LINES = 200;
const PAUSE_MS = 700;
const KEYS = { esc: "Esc", tab: "Tab", up: "↑", down: "↓", "ctrl+c": "^C", enter: "Enter" };

/** `isFresh` holds once the screen has been read on this connection. */
function useScreen(session: SessionId) {
  const [screen, setScreen] = useState({ text: "", problem: "", isFresh: false });

  useEffect(() => {
    let isWanted = isControlUp.value;
    async function follow(): Promise<void> {
      while (isWanted) {
        const seen = await callHost("read", { session, lines: LINES }).then(
          ({ text }) => ({ text: text.trimEnd(), problem: "", isFresh: true }),
          (failure) => ({ problem: describeRetried(failure), isFresh: false }),
        );
        setScreen((before) => (isWanted ? { ...before, ...seen } : before));
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
    }
    void follow();
    return () => {
      isWanted = false;
      setScreen((before) => ({ ...before, isFresh: false }));
    };
  }, [session, isControlUp.value]);

  return screen;
}

function Keyboard({ session, isFresh }: { readonly session: SessionId; readonly isFresh: boolean }) {
  const [text, setText] = useState("");
  const isArmed = useLasting(isFresh && isControlUp.value, DEAF_MS);

  async function enter(): Promise<void> {
    setText("");
    if (!(await runCommand("type", { session, text, enter: true }))) {
      setText((since) => since || text);
    }
  }

  return (
    <>
      <div class="phone-keys">
        {Object.entries(KEYS).map(([key, label]) => (
          <Button
            key={key}
            label={label}
            tone="plain"
            command="key"
            input={{ session, keys: [key] }}
            disabled={!isArmed}
          />
        ))}
      </div>
      <MessageField
        label={t("Type a line")}
        text={text}
        command="type"
        attributes={{ autocapitalize: "off", autocorrect: "off", spellcheck: false, enterkeyhint: "send" }}
        canSend={isArmed && text !== ""}
        onText={setText}
        onSend={enter}
      />
    </>
  );
}

/** The end of a session's output, as text. It never resizes the terminal. */
export function ScreenView({ card }: { readonly card: Card }) {
  const { text, problem, isFresh } = useScreen(card.id);
  const mayType = greeting.value?.mayType === true;

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="phone-screen" aria-label={t("Screen")} aria-busy={!isFresh} tabIndex={0}>
        <pre>{text}</pre>
      </section>
      <div class="phone-foot">
        {problem !== "" && <p role="alert">{problem}</p>}
        {!card.chat && mayType && <Keyboard session={card.id} isFresh={isFresh} />}
        {!card.chat && !mayType && (
          <p class="phone-note">{t("To type here, allow it for this device in Settings › Labs.")}</p>
        )}
      </div>
    </>
  );
}
