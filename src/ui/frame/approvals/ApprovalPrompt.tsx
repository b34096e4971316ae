import "./ApprovalPrompt.css";
import { ShieldQuestion, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ALLOW_ONCE, type Approval, optionsOf } from "../../../domain/permission/approval.ts";
import type { Grant } from "../../../domain/permission/rules.ts";
import { Button } from "../../kit/Button.tsx";
import { Keys } from "../../kit/Keys.tsx";
import { useLasting } from "../../kit/useLasting.ts";
import { runCommand } from "../../state/commands.ts";
import { chordFor } from "../../state/keyboard.ts";
import { focusTerminal } from "../../state/panes.ts";
import { cards } from "../../state/sessions.ts";
import { t, tReceived } from "../../state/translate.ts";
import { hasKeyboard, putAside, shownApprovals, wantsKeyboard } from "./state.ts";

/** A click or a key that was meant for what was here a moment ago must not approve this. */
const ARMING_MS = 500;

/** About as much as the box shows without scrolling. */
const SHORT_DETAIL = { lines: 10, characters: 500 };

export function describeGrant(grant: Grant): string {
  return {
    spawns: t("“For this session” lets it start sessions unasked."),
    sends: t("“For this session” lets it send to any session unasked."),
    runs: t("“For this session” lets it run any command unasked."),
    linear: t("“For this session” lets it file and change Linear issues unasked."),
  }[grant];
}

function Asking({ approval }: { readonly approval: Approval }) {
  const { id, text, detail, grant } = approval;
  const isArmed = useLasting(true, ARMING_MS);
  const lines = detail.split("\n").length;
  const isLong = lines > SHORT_DETAIL.lines || detail.length > SHORT_DETAIL.characters;

  return (
    <>
      <h2>{tReceived(text)}</h2>
      {detail !== "" && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <pre tabIndex={0}>{detail}</pre>
      )}
      {isLong && (
        <p class="approval-note">
          {t("{count} characters. Scroll to read them all.", { count: detail.length })}
        </p>
      )}
      <div class="approval-options">
        {optionsOf(approval).map((option, index) => (
          <Button
            key={option}
            label={tReceived(option)}
            tone={option === ALLOW_ONCE ? "primary" : "plain"}
            command="answer"
            input={{ question: id, option: String(index + 1) }}
            disabled={!isArmed}
            onClick={({ currentTarget }) => {
              // The button is about to go, and must not take the keyboard with it.
              if (hasKeyboard()) {
                currentTarget.closest<HTMLElement>(".approval")?.focus();
              }
              void runCommand("answer", { question: id, option });
            }}
          >
            <span class="approval-digit" aria-hidden="true">
              {index + 1}
            </span>
            {tReceived(option)}
          </Button>
        ))}
      </div>
      {grant !== null && <p class="approval-note">{describeGrant(grant)}</p>}
    </>
  );
}

function onKeyDown(event: KeyboardEvent): void {
  const options = (event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(
    ".approval-options button",
  );
  if (event.key === "Escape") {
    focusTerminal();
  } else if (
    /^[1-3]$/.test(event.key) &&
    !event.repeat &&
    !event.ctrlKey &&
    !event.metaKey &&
    !event.altKey
  ) {
    // If this is the last approval, the terminal has the keyboard by the time the key would type.
    event.preventDefault();
    options[Number(event.key) - 1]?.click();
  }
}

function Prompt({ approval, more }: { readonly approval: Approval; readonly more: number }) {
  const element = useRef<HTMLElement>(null);
  const asker = approval.byOrchestrator
    ? t("The orchestrator")
    : (cards.value.find(({ id }) => id === approval.session)?.name ?? approval.session);

  useLayoutEffect(() => {
    if (wantsKeyboard.value) {
      wantsKeyboard.value = false;
      element.current?.focus();
    }
  }, [wantsKeyboard.value]);
  useLayoutEffect(() => () => (hasKeyboard() ? focusTerminal() : undefined), []);

  return (
    <section ref={element} class="approval" tabIndex={-1} aria-label={t("Approval")} onKeyDown={onKeyDown}>
      <div class="approval-head">
        <ShieldQuestion size={16} strokeWidth={1.75} aria-hidden="true" />
        <span class="truncate">{t("{name} asks", { name: asker })}</span>
        {more > 0 && <span class="approval-more">{t("{count} more", { count: more })}</span>}
        <Keys chord={chordFor("approvals")} />
        <Button label={t("Decide later")} icon={X} onClick={putAside} />
      </div>
      <Asking key={approval.id} approval={approval} />
    </section>
  );
}

/** The oldest approval, over whatever the window shows. It never takes the keyboard by itself. */
export function ApprovalPrompt() {
  const [first, ...others] = shownApprovals.value;
  return first === undefined ? null : <Prompt approval={first} more={others.length} />;
}
