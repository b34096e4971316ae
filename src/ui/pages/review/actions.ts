/** The host's commands as a window runs them: each says what it did, and offers its undo. */
import { signal } from "@preact/signals";
import type { CommandInput } from "../../../domain/commands/table.ts";
import type { Receipt } from "../../../domain/delivery/receipt.ts";
import type { CheckoutReference } from "../../../domain/review/fields.ts";
import { shortId } from "../../../domain/review/present.ts";
import { spelledOut } from "../../../domain/review/view/pieces.ts";
import type { SessionId } from "../../../domain/session/session.ts";
import { countWords } from "../../kit/words.ts";
import { callHost, runCommand } from "../../state/commands.ts";
import { cards, showSession } from "../../state/sessions.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";
import { perCheckout } from "./state.ts";

export interface Undo {
  readonly label: string;
  readonly command: "review undo" | "checkpoint restore";
  readonly input: CheckoutReference & { readonly checkpoint: string };
}

/** A toast passes, so the page keeps the last offer too. */
export const lastUndo = perCheckout(() => signal<Undo | null>(null));

function checkoutOf({ workspace, session }: CheckoutReference): CheckoutReference {
  return { ...(workspace !== undefined && { workspace }), ...(session !== undefined && { session }) };
}

function offerUndo(message: string, undo: Undo): void {
  lastUndo().value = undo;
  showToast({
    tone: "info",
    message,
    action: { label: t("Undo"), run: () => void runCommand(undo.command, undo.input) },
  });
}

export async function discard(input: CommandInput<"review discard">): Promise<void> {
  const { checkpoint } = await callHost("review discard", input);
  offerUndo(t("Discarded the changes to {path}.", { path: spelledOut(input.path) }), {
    label: t("Undo the discard"),
    command: "review undo",
    input: { checkpoint, ...checkoutOf(input) },
  });
}

export async function undoDiscard(input: CommandInput<"review undo">): Promise<void> {
  const { paths } = await callHost("review undo", input);
  lastUndo().value = null;
  showToast({ tone: "info", message: t("Brought back {path}.", { path: spelledOut(paths.join(", ")) }) });
}

export async function restore(input: CommandInput<"checkpoint restore">): Promise<void> {
  const wasUndo = lastUndo().peek()?.input.checkpoint === input.checkpoint;
  const { files, undo } = await callHost("checkpoint restore", input);
  const message = countWords(files.length, "Restored 1 file.", "Restored {count} files.");

  if (files.length === 0) {
    showToast({ tone: "info", message: t("The files are already as they were then.") });
  } else if (wasUndo) {
    lastUndo().value = null;
    showToast({ tone: "info", message: t("The restore is undone.") });
  } else {
    offerUndo(message, {
      label: t("Undo the restore"),
      command: "checkpoint restore",
      input: { checkpoint: undo.id, ...checkoutOf(input) },
    });
  }
}

type Sending = "failed" | "queued" | "sent";

function reportSent(
  { session, status, reason }: Receipt,
  wordings: (name: string) => Record<Sending, string>,
): void {
  const name = cards.peek().find(({ id }) => id === session)?.name ?? t("the agent");
  const sending = status === "failed" || status === "queued" ? status : "sent";
  showToast({
    tone: sending === "failed" ? "error" : "info",
    message: wordings(name)[sending],
    ...(sending !== "sent" && { detail: reason }),
    action: { label: t("Show"), run: () => showSession(session) },
  });
}

export async function sendComments(input: CommandInput<"review send">): Promise<void> {
  const { receipt, threads } = await callHost("review send", input);
  const count = threads.length;
  reportSent(receipt, (name) => ({
    failed: countWords(count, "1 comment did not reach {name}.", "{count} comments did not reach {name}.", {
      name,
    }),
    queued: countWords(count, "1 comment will go to {name}.", "{count} comments will go to {name}.", {
      name,
    }),
    sent: countWords(count, "1 comment went to {name}.", "{count} comments went to {name}.", { name }),
  }));
}

export async function sendFailure(input: CommandInput<"review fix">): Promise<void> {
  const { check } = input as { check: string };
  reportSent(await callHost("review fix", input), (name) => ({
    failed: t("The failure of {check} did not reach {name}.", { check, name }),
    queued: t("The failure of {check} will go to {name}.", { check, name }),
    sent: t("The failure of {check} went to {name}.", { check, name }),
  }));
}

/** Git that runs in a session of its own may be waiting for a passphrase, so that session is shown. */
function reportGit(session: SessionId | null, message: string): void {
  if (session === null) {
    showToast({ tone: "info", message });
  } else {
    showSession(session);
  }
}

/** Tells whether the commit was made, as against only begun in a terminal. */
export async function commit(input: CommandInput<"review commit">): Promise<boolean> {
  const made = await callHost("review commit", input);
  reportGit(made.session, t("Committed as {commit}.", { commit: shortId(made.commit ?? "") }));
  return made.commit !== null;
}

export async function push(input: CommandInput<"review push">): Promise<void> {
  const { remote, branch, session } = await callHost("review push", input);
  reportGit(session, t("Pushed {branch} to {remote}.", { branch, remote }));
}
