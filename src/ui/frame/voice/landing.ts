/** Where dictated words go. None of these ways can press Enter: the words have no line break. */
import { spacedAfter } from "../../../domain/voice/spacedAfter.ts";
import { areTerminalsUp } from "../../state/host.ts";
import { isUnreachable } from "../../state/machines.ts";
import { cardOf, openPanes, type Pane, summaryOf } from "../../state/panes.ts";
import { tellFocusedDocument } from "../../surfaces/panel/dictated.ts";
import { pasteInto } from "../../surfaces/terminal/paste.ts";

/** It says whether the words arrived. */
export type Landing = (words: string) => boolean | Promise<boolean>;

type Field = HTMLInputElement | HTMLTextAreaElement;

const TAKES_WORDS = 'textarea, input:is([type="text"], [type="search"], :not([type]))';

function intoField(field: Field, words: string): boolean {
  if (!field.isConnected || field.readOnly || field.disabled) {
    return false;
  }
  const { selectionStart, selectionEnd, value } = field;
  const text = spacedAfter(value.slice(0, selectionStart ?? undefined), words);
  // Only this way is undone by Ctrl+Z, but it needs the keyboard, which may have moved on.
  if (document.activeElement !== field || !document.execCommand("insertText", false, text)) {
    field.setRangeText(text, selectionStart ?? value.length, selectionEnd ?? value.length, "end");
    field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText", data: text }));
  }
  return true;
}

function intoEditor(editor: HTMLElement, words: string): boolean {
  const { anchorNode, anchorOffset = 0 } = getSelection() ?? {};
  const before = anchorNode instanceof Text ? anchorNode.data.slice(0, anchorOffset) : "";
  return (
    document.activeElement === editor && document.execCommand("insertText", false, spacedAfter(before, words))
  );
}

/** It would drop them, or take them for the answer to a question that the speaker may not have seen. */
function takesWords(pane: Pane, spokenFrom: number): boolean {
  const card = cardOf(pane.session);
  if (
    card === undefined ||
    isUnreachable(card) ||
    !areTerminalsUp.peek() ||
    !openPanes.peek().includes(pane)
  ) {
    return false;
  }
  const { state } = summaryOf(pane) ?? card.status;
  return state !== "exited" && !(state === "question" && card.status.since > spokenFrom);
}

function intoPane(pane: Pane, words: string): true {
  const { baseY, cursorY, cursorX } = pane.terminal.buffer.active;
  const line = pane.terminal.buffer.active.getLine(baseY + cursorY);
  pasteInto(pane, spacedAfter(line?.translateToString(false, 0, cursorX) ?? "", words));
  return true;
}

/** The field that has the keyboard now. Transcribing takes a while, in which another may get it. */
export function focusedLanding(spokenFrom: number): Landing {
  const focused = document.activeElement;
  const pane = openPanes.peek().find(({ terminal }) => terminal.textarea === focused);
  if (pane) {
    return (words) => takesWords(pane, spokenFrom) && intoPane(pane, words);
  }

  if (focused?.matches(TAKES_WORDS)) {
    return (words) => intoField(focused as Field, words);
  }
  if (focused instanceof HTMLElement && focused.isContentEditable) {
    return (words) => intoEditor(focused, words);
  }
  return (words) => focused instanceof HTMLIFrameElement && tellFocusedDocument(focused, words);
}
