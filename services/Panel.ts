import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Stream from "effect/Stream";
import type { Receipt } from "../src/domain/delivery/receipt.ts";
import type { Draft } from "../src/domain/panel/draft.ts";
import type { Author, PanelDocument, PanelState, ServedPanel } from "../src/domain/panel/panel.ts";
import type { SessionId } from "../src/domain/session/session.ts";
import type { ServedDocument } from "./Bridge.ts";
import type { SendFailure } from "./Delivery.ts";
import type { StoreFailed } from "./Store.ts";

/** It is empty, or past a limit. */
export class DocumentRefused extends Data.TaggedError("DocumentRefused")<{ readonly message: string }> {}

/** It has left the history or, for a question, is no longer open. */
export class DocumentGone extends Data.TaggedError("DocumentGone")<{ readonly message: string }> {}

export interface Shown {
  readonly document: PanelDocument;
  readonly replaced: boolean;
  /** One for each diagram that Mermaid cannot draw. */
  readonly errors: ReadonlyArray<string>;
}

export interface Located {
  readonly session: SessionId;
  readonly document: PanelDocument;
}

export interface Asking {
  readonly text: string;
  readonly options: ReadonlyArray<string>;
  /** Markdown, or empty. */
  readonly detail: string;
}

export type AwaitedAnswer =
  | { readonly outcome: "finished"; readonly answer: string; readonly author: Author }
  /** It was dismissed or cleared. */
  | { readonly outcome: "failed" }
  /** Any answer comes as a brief. */
  | { readonly outcome: "timeout" };

type ShowFailure = DocumentRefused | StoreFailed;

/** Each session's panel: its history, its questions, and the pages that its documents are served as. */
export class Panel extends Context.Service<
  Panel,
  {
    draw(
      session: SessionId,
      draft: Draft,
      author: Author,
      replace: boolean,
    ): Effect.Effect<Shown, ShowFailure>;
    /** The session's card is in `question` until this is answered, dismissed or cleared. */
    ask(session: SessionId, asking: Asking): Effect.Effect<Shown, ShowFailure>;
    openWebsite(session: SessionId, address: URL, author: Author): Effect.Effect<Shown, ShowFailure>;
    /** Gives how many documents went. */
    clear(session: SessionId): Effect.Effect<number, StoreFailed>;

    /**
     * Gives the answer to the call that waits for it, or else sends it as a brief, once. If that is
     * refused, the question stays open.
     */
    answer(
      question: string,
      answer: string,
      author: Author,
    ): Effect.Effect<Receipt | null, DocumentGone | SendFailure>;
    /** An answer that comes within this time is given here, and not as a brief. */
    awaitAnswer(question: string, seconds: number): Effect.Effect<AwaitedAnswer>;
    /** Waits until the question is closed. Null if no brief came of it. */
    briefOfAnswer(question: string): Effect.Effect<string | null>;
    dismiss(question: string): Effect.Effect<void, DocumentGone | StoreFailed>;
    /** It lasts until the document is replaced. */
    allowNetwork(document: string): Effect.Effect<void, DocumentGone | StoreFailed>;

    /** For the copy of another machine's panel. `content` is that of a document which `change` adds or replaces. */
    mirror(
      session: SessionId,
      change: (panel: PanelState) => PanelState,
      content?: { readonly document: string; readonly text: string },
    ): Effect.Effect<void, StoreFailed>;
    content(document: string): Effect.Effect<string | undefined, StoreFailed>;

    get(session: SessionId): Effect.Effect<PanelState>;
    find(document: string): Effect.Effect<Located, DocumentGone>;
    /** Changes what is shown and seen, and never the documents. */
    arrange(
      session: SessionId,
      change: (panel: PanelState) => Pick<PanelState, "current" | "isOpen" | "unseen">,
    ): Effect.Effect<PanelState, StoreFailed>;
    /** The panels of the open sessions at once, then at each change. A slow reader gets only the latest. */
    readonly changes: Stream.Stream<ReadonlyArray<ServedPanel>>;
    /** What is at a path under `DOCUMENT_PREFIX`. */
    serve(path: string): Effect.Effect<ServedDocument | undefined>;
  }
>()("ember/Panel") {}
