// How a panel's history changes. Each function gives a new state.
import { limits } from "../limits.ts";
import type { SessionId } from "../session/session.ts";
import { currentDocument, isAsking, type PanelDocument, type PanelState } from "./panel.ts";

export function emptyPanel(session: SessionId): PanelState {
  return { session, documents: [], current: null, isOpen: false, unseen: [] };
}

/** The oldest give way, but never the current one or a question that is open. */
function withinLimits(panel: PanelState): PanelState {
  let { documents } = panel;
  const isOver = () =>
    documents.length > limits.panelDocuments ||
    documents.reduce((total, { bytes }) => total + bytes, 0) > limits.panelHistoryBytes;

  for (const spare of panel.documents.filter((old) => old.id !== panel.current && !isAsking(old))) {
    if (isOver()) {
      documents = documents.filter((other) => other !== spare);
    }
  }
  const unseen = panel.unseen.filter((id) => documents.some((document) => document.id === id));
  return { ...panel, documents, unseen };
}

export function withAdded(panel: PanelState, document: PanelDocument): PanelState {
  return withinLimits({
    ...panel,
    documents: [...panel.documents, document],
    current: document.id,
    isOpen: true,
    unseen: [...panel.unseen, document.id],
  });
}

export function withChanged(panel: PanelState, id: string, change: Partial<PanelDocument>): PanelState {
  const documents = panel.documents.map((old) => (old.id === id ? { ...old, ...change } : old));
  return { ...panel, documents };
}

/** The user has walked back, or has a question or a website before them. */
function isInUse(panel: PanelState): boolean {
  const shown = currentDocument(panel);
  const isElsewhere = shown !== panel.documents.at(-1);
  return (
    panel.isOpen && shown !== undefined && (isElsewhere || isAsking(shown) || shown.format === "website")
  );
}

/** An update neither opens a panel that was hidden, nor takes the user from what they are doing. */
export function withReplaced(panel: PanelState, document: PanelDocument): PanelState {
  return withinLimits({
    ...withChanged(panel, document.id, document),
    current: isInUse(panel) ? panel.current : document.id,
    unseen: [...new Set([...panel.unseen, document.id])],
  });
}

/** The author's latest drawing with that title, or else their latest. */
export function findReplaced(
  { documents }: PanelState,
  { author, title }: Pick<PanelDocument, "author" | "title">,
): PanelDocument | undefined {
  const drawings = documents.filter(
    (old) => old.author === author && old.format !== "website" && old.question === null,
  );
  return drawings.findLast((old) => old.title === title) ?? drawings.at(-1);
}

/** Stops at either end. */
export function withStep(panel: PanelState, step: number): PanelState {
  const index = panel.documents.findIndex(({ id }) => id === panel.current);
  return { ...panel, current: panel.documents[index + step]?.id ?? panel.current, isOpen: true };
}

/** A panel that opens shows what waits for an answer, or else the newest thing unseen. */
export function withOpen(panel: PanelState, isOpen: boolean): PanelState {
  if (!isOpen || panel.isOpen) {
    return { ...panel, isOpen };
  }
  const current = panel.documents.find(isAsking)?.id ?? panel.unseen.at(-1) ?? panel.current;
  return { ...panel, isOpen, current };
}
