import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { Panel } from "../../services/Panel.ts";
import { limits } from "../../src/domain/limits.ts";
import type { PanelDocument } from "../../src/domain/panel/panel.ts";
import { unqualified } from "../../src/domain/remote/ids.ts";
import { followingOriginals, uncopied, withCopy } from "../../src/domain/remote/panelCopy.ts";
import type { RemotePanel } from "../../src/domain/remote/protocol.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import type { Link } from "./Link.ts";

/** Copies one machine's panels into this one's, which frames and contains them as it does its own. */
export class PanelCopier {
  readonly #panel: Panel["Service"];
  /** Each panel as it was when it was last copied whole. */
  readonly #copied = new Map<SessionId, RemotePanel>();

  constructor(panel: Panel["Service"]) {
    this.#panel = panel;
  }

  copyAll(link: Link, originals: ReadonlyMap<SessionId, RemotePanel>): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      for (const session of [...this.#copied.keys()].filter((id) => !originals.has(id))) {
        this.#copied.delete(session);
      }

      let room: number = limits.machinePanelBytes;
      for (const [session, panel] of originals) {
        const documents = panel.documents.filter(({ bytes }) => {
          const fits = bytes <= Math.min(room, limits.panelDocumentBytes);
          room -= fits ? bytes : 0;
          return fits;
        });
        const original = { ...panel, documents };
        if (JSON.stringify(original) !== JSON.stringify(this.#copied.get(session))) {
          yield* Effect.ignore(this.#copy(link, session, original));
        }
      }
    });
  }

  /** So that the next look compares everything. */
  forget(): void {
    this.#copied.clear();
  }

  #copy(link: Link, session: SessionId, original: RemotePanel) {
    return Effect.gen({ self: this }, function* () {
      const before = yield* this.#panel.get(session);
      const earlier = this.#copied.get(session);
      for (const document of uncopied(before, original.documents)) {
        const text = yield* this.#contentOf(link, document);
        const copy = { ...document, shownAt: Date.now() };
        // One that is longer than it was said to be has been replaced since, and its news is on the way.
        if (text !== null && Buffer.byteLength(text) <= document.bytes) {
          yield* this.#panel.mirror(session, (panel) => withCopy(panel, copy), { document: copy.id, text });
        }
      }

      const isOpen =
        earlier !== undefined && earlier.isOpen !== original.isOpen ? original.isOpen : undefined;
      if (before.documents.length + original.documents.length > 0 || isOpen !== undefined) {
        yield* this.#panel.mirror(session, (panel) => followingOriginals(panel, original.documents, isOpen));
      }
      this.#copied.set(session, original);
    });
  }

  #contentOf(link: Link, { id, bytes }: PanelDocument) {
    return bytes === 0
      ? Effect.succeed("")
      : link.ask(Schema.NullOr(Schema.String), { kind: "document", document: unqualified(id) });
  }
}
