/** A remote session's panel is a copy. What is shown, seen and allowed the network is decided here. */
import { withAdded, withChanged, withOpen, withReplaced } from "../panel/history.ts";
import { isAsking, type PanelDocument, type PanelState } from "../panel/panel.ts";

/** Those that are new, or have been replaced. */
export function uncopied(panel: PanelState, originals: ReadonlyArray<PanelDocument>): PanelDocument[] {
  return originals.filter(
    ({ id, copyOf }) => !panel.documents.some((copy) => copy.id === id && copy.copyOf === copyOf),
  );
}

export function withCopy(panel: PanelState, copy: PanelDocument): PanelState {
  const isKnown = panel.documents.some(({ id }) => id === copy.id);
  const { question } = copy;
  const settled =
    question === null || isAsking(copy) ? copy : { ...copy, question: { ...question, brief: null } };
  return isKnown ? withReplaced(panel, settled) : withAdded(panel, settled);
}

/**
 * Drops the copies whose originals have gone, and closes the questions that were closed there. What was put
 * on the panel from this machine stays. `isOpen` is given when the other machine has just changed it.
 */
export function followingOriginals(
  panel: PanelState,
  originals: ReadonlyArray<PanelDocument>,
  isOpen: boolean | undefined,
): PanelState {
  const originalOf = ({ id }: PanelDocument) => originals.find((original) => original.id === id);
  const documents = panel.documents.filter((copy) => copy.copyOf === undefined || originalOf(copy));
  const has = (id: string | null) => documents.some((document) => document.id === id);
  let next: PanelState = {
    ...panel,
    documents,
    current: has(panel.current) ? panel.current : (documents.at(-1)?.id ?? null),
    unseen: panel.unseen.filter(has),
    isOpen: panel.isOpen && (documents.length > 0 || panel.documents.length === 0),
  };

  for (const copy of documents.filter(isAsking)) {
    const question = originalOf(copy)?.question;
    if (question && question.state !== "open") {
      next = withChanged(next, copy.id, { question: { ...question, brief: null } });
    }
  }
  return isOpen === undefined ? next : withOpen(next, isOpen);
}
