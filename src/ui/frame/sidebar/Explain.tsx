import "./Explain.css";
import { signal, useComputed, useSignal } from "@preact/signals";
import { Info } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Card, SessionId } from "../../../domain/session/session.ts";
import { type Explanation, sourceNames } from "../../../domain/status/explanation.ts";
import { commandHint } from "../../kit/Button.tsx";
import { Popover } from "../../kit/Popover.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { hideTooltip, useTooltip } from "../../kit/Tooltip.tsx";
import { callHost, describeFailure, type WindowCommands } from "../../state/commands.ts";
import { locale, t, tReceived } from "../../state/translate.ts";
import { stateWords } from "./CardState.tsx";

const SHOWN_CHANGES = 8;

const explainedId = signal<SessionId | null>(null);

export const explainCommands: WindowCommands = {
  explain: {
    async run(input) {
      explainedId.value = (await callHost("explain", input)).id;
    },
  },
};

function clockTime(moment: number): string {
  return new Date(moment).toLocaleTimeString(locale.value, { hourCycle: "h23" });
}

function Details({ explanation }: { readonly explanation: Explanation }) {
  const { state, reason, source, evidence, since, changes } = explanation;
  return (
    <>
      <h2 data-state={state}>
        <span class="explain-state">{stateWords(state)}</span>
        <small>{t("since {time}", { time: clockTime(since) })}</small>
      </h2>
      <p>{tReceived(reason)}</p>
      <h3>{t("Decided by {signal}", { signal: t(sourceNames[source]) })}</h3>
      {evidence !== "" && <code>{tReceived(evidence)}</code>}
      <h3>{t("Recent changes")}</h3>
      <ol>
        {changes
          .slice(-SHOWN_CHANGES)
          .toReversed()
          .map((change) => (
            <li
              key={`${change.time} ${tReceived(change.reason)}`}
              data-state={change.state}
              title={tReceived(change.evidence)}
            >
              <time>{clockTime(change.time)}</time>
              <span class="explain-state">{stateWords(change.state)}</span>
              <span class="truncate">{tReceived(change.reason)}</span>
              <small>{t(change.source)}</small>
            </li>
          ))}
      </ol>
      <small>
        <Prose text={t("Wrong? `ember record` saves what happened, for a bug report.")} />
      </small>
    </>
  );
}

function Contents({ card }: { readonly card: Card }) {
  const explanation = useSignal<Explanation | string | null>(null);
  useEffect(() => {
    callHost("explain", { session: card.id })
      .catch(describeFailure)
      .then((answer) => {
        explanation.value = answer;
      });
  }, [card]);

  const shown = explanation.value ?? t("Asking the host…");
  return (
    <div class="explain">{typeof shown === "string" ? <p>{shown}</p> : <Details explanation={shown} />}</div>
  );
}

/** A button on the card, and the popover that says why the card says what it does. */
export function Explain({ card, isTabStop }: { readonly card: Card; readonly isTabStop: boolean }) {
  const button = useRef<HTMLButtonElement>(null);
  const isOpen = useComputed(() => explainedId.value === card.id).value;
  const tooltip = useTooltip(commandHint(t("Why this state?"), "explain"));
  const label = t("Explain the state of {name}", { name: card.name });

  function setOpen(open: boolean): void {
    hideTooltip();
    explainedId.value = open ? card.id : null;
  }

  return (
    <>
      <button
        {...tooltip}
        ref={button}
        type="button"
        class="card-explain"
        aria-label={label}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        tabIndex={isTabStop ? 0 : -1}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => setOpen(!isOpen)}
      >
        <Info size={13} aria-hidden="true" />
      </button>
      {isOpen && button.current && (
        <Popover
          anchor={button.current}
          label={label}
          placement="bottom-start"
          onClose={() => setOpen(false)}
        >
          <Contents card={card} />
        </Popover>
      )}
    </>
  );
}
