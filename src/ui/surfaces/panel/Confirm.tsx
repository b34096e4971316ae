import { Button } from "../../kit/Button.tsx";
import { useLasting } from "../../kit/useLasting.ts";
import { runCommand } from "../../state/commands.ts";
import { t } from "../../state/translate.ts";
import { sendFromPanel } from "./send.ts";
import { type Proposal, proposal } from "./state.ts";

/** A page must not be able to swap the text under a press that is already on its way. */
const ARMING_MS = 500;

function wordsFor(proposed: Proposal) {
  if (proposed.kind === "link") {
    return { heading: t("The page wants to open this address"), verb: t("Open"), text: proposed.url };
  }
  return proposed.how === "send"
    ? { heading: t("The page wants to send this"), verb: t("Send"), text: proposed.text }
    : { heading: t("The page wants to type this"), verb: t("Type"), text: proposed.text };
}

/** Give it the proposal as its key, so that each new one is armed afresh. */
export function Confirm({ document, proposed }: { readonly document: string; readonly proposed: Proposal }) {
  const isArmed = useLasting(true, ARMING_MS);
  const { heading, verb, text } = wordsFor(proposed);

  function decline(): void {
    proposal.value = null;
  }

  function accept(): void {
    proposal.value = null;
    void (proposed.kind === "link"
      ? runCommand("panel open", { url: text })
      : sendFromPanel({ document, how: proposed.how, text }));
  }

  return (
    <section class="panel-prompt" aria-label={t("Confirm")} aria-live="polite">
      <h3>{heading}</h3>
      <p class="panel-quote">{text}</p>
      <div class="panel-prompt-actions">
        <Button label={verb} tone="primary" disabled={!isArmed} onClick={accept} />
        <Button label={t("Cancel")} tone="plain" onClick={decline} />
      </div>
    </section>
  );
}
