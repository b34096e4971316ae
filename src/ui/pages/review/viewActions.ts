/** What the page's own commands do. */
import { effect } from "@preact/signals";
import type { DiffLayout, ReviewTab, RowAction } from "../../../domain/review/view/commands.ts";
import { missingAt } from "../../../domain/review/view/missingAt.ts";
import { runCommand } from "../../state/commands.ts";
import { openPageId } from "../../state/pages.ts";
import { tReceived } from "../../state/translate.ts";
import { lastUndo } from "./actions.ts";
import { hidesWhitespace, isSplit, type Source, source } from "./changes/diff.ts";
import { actInDiff, edit } from "./changes/moves.ts";
import { opened, openFile } from "./files/files.ts";
import { isShipping, news, tab } from "./state.ts";
import { PAGE_ID } from "./target.ts";

export { goToStop } from "./changes/moves.ts";

export function isAnswered(): boolean {
  return news.value !== null;
}

/** What is chosen belongs to a checkout, so the host must first have said which one this is. */
export async function untilAnswered(): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const stop = effect(() => {
    if (isAnswered() || openPageId.value !== PAGE_ID) {
      resolve();
    }
  });
  await promise;
  stop();
}

export function showTab(name: ReviewTab): void {
  tab.value = name;
}

export function viewFile(path: string, line: number | undefined): void {
  openFile(path.replace(/^\.\//, ""), line);
  showTab("files");
}

export function showSource(wanted: Source): void {
  const problem = missingAt(wanted);
  if (problem !== undefined) {
    throw new Error(tReceived(problem));
  }
  source().value = wanted;
  showTab("changes");
}

export function setLayout(layout: DiffLayout | undefined): void {
  isSplit.value = layout === undefined ? !isSplit.peek() : layout === "split";
}

export function toggleWhitespace(): void {
  hidesWhitespace.value = !hidesWhitespace.peek();
}

export function focusFilter(): void {
  document.querySelector<HTMLElement>(".review-tree input")?.focus();
}

/** Each list knows its arrows, so this is one pressed in the list that has the keyboard, or else in the lines. */
export function moveCursor(direction: "down" | "up"): void {
  const list = document.querySelector(".review .long-list:focus") ?? document.querySelector(".review-lines");
  const key = direction === "down" ? "ArrowDown" : "ArrowUp";
  list?.dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
}

export function actOnRow(action: RowAction): void {
  const file = opened().peek();
  if (tab.peek() === "changes") {
    actInDiff(action);
  } else if (tab.peek() === "files" && action === "edit" && file !== null) {
    edit(file.path, file.viewport.cursor + 1);
  }
}

export async function takeBack(): Promise<void> {
  const undo = lastUndo().peek();
  if (undo !== null) {
    await runCommand(undo.command, undo.input);
  }
}

export function toggleShipping(): void {
  isShipping.value = !isShipping.peek();
}
