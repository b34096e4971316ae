import "./editor.css";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  deleteMarkupBackward,
  insertNewlineContinueMarkupCommand,
  markdownLanguage,
} from "@codemirror/lang-markdown";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { English } from "../../../../domain/language/catalog.ts";
import { limits } from "../../../../domain/limits.ts";
import { splicesBetween } from "../../../../domain/notes/splices.ts";
import { takeEarlyWords } from "../../../state/earlyWords.ts";
import { showToast } from "../../../state/toasts.ts";
import { t } from "../../../state/translate.ts";
import type { Draft } from "../Draft.ts";
import { checklists, withChecklistsStarted } from "./checklists.ts";
import { markdownStyle } from "./markdownStyle.ts";

/** A note that fits on a screen opens with the caret at its end, and a longer one at its start. */
const SCREEN_LINES = 24;

const SEARCH_PHRASES: ReadonlyArray<English> = [
  "Find",
  "Replace",
  "next",
  "previous",
  "all",
  "match case",
  "regexp",
  "by word",
  "replace",
  "replace all",
  "close",
];

const withinLimit = EditorState.transactionFilter.of((transaction) => {
  const most = limits.editedNoteCharacters;
  const isOwnEdit = transaction.docChanged && !transaction.annotation(Transaction.remote);
  if (!isOwnEdit || Math.max(transaction.startState.doc.length, transaction.newDoc.length) <= most) {
    return transaction;
  }
  const message = t("The window edits notes of up to {most} characters. Use another editor for this one.", {
    most,
  });
  showToast({ tone: "error", message });
  return [];
});

function extensionsFor(draft: Draft): Extension {
  const saveNow = () => {
    void draft.save();
    return true;
  };
  return [
    markdownLanguage,
    markdownStyle,
    checklists,
    history(),
    search({ top: true }),
    keymap.of([
      { key: "Mod-s", run: saveNow },
      // Enter on an empty item always ends the list.
      { key: "Enter", run: insertNewlineContinueMarkupCommand({ nonTightLists: false }) },
      { key: "Backspace", run: deleteMarkupBackward },
      ...searchKeymap,
      ...historyKeymap,
      ...defaultKeymap,
    ]),
    withinLimit,
    placeholder(t("The first line is the title. /todo starts a checklist.")),
    EditorState.phrases.of(Object.fromEntries(SEARCH_PHRASES.map((phrase) => [phrase, t(phrase)]))),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": t("Text of the note"), tabindex: "0" }),
    EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote))) {
        draft.edit(state.doc.toString());
      }
    }),
  ];
}

/** Others' changes move the caret only with its own words, and Undo never takes them back. */
function showText(view: EditorView, text: string): void {
  const shown = view.state.doc.toString();
  if (shown !== text) {
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    view.dispatch({ changes: splicesBetween(shown, text), annotations });
  }
}

export function Editor({ draft }: { readonly draft: Draft }) {
  const element = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const doc = draft.text.peek();
    const anchor = doc.split("\n", SCREEN_LINES + 1).length > SCREEN_LINES ? 0 : doc.length;
    const parent = element.current as HTMLElement;
    const view = new EditorView({ parent, doc, selection: { anchor }, extensions: extensionsFor(draft) });
    view.focus();
    const typed = withChecklistsStarted(takeEarlyWords());
    if (typed !== "") {
      view.dispatch(view.state.replaceSelection(typed), { scrollIntoView: true });
    }

    const stopFollowing = draft.text.subscribe((text) => showText(view, text));
    return () => {
      stopFollowing();
      view.destroy();
    };
  }, [draft]);

  return <div ref={element} class="note-editor" />;
}
