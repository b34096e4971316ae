import { signal } from "@preact/signals";
import { Draft, noDraft } from "../../../../domain/chat/state.ts";
import type { SessionId } from "../../../../domain/session/session.ts";
import { callHost } from "../../../state/commands.ts";
import { KeptValues } from "../../../state/KeptValues.ts";

const SAVE_AFTER_MS = 300;

/** What the host has yet to hear of, so that neither a closed window nor a host that is away loses it. */
const unsaved = new KeptValues("ember.v1.chat-draft.", Draft);

function joined(first: Draft, second: Draft): Draft {
  return {
    text: [first.text, second.text].filter(Boolean).join("\n\n"),
    images: [...new Set([...first.images, ...second.images])],
  };
}

/** What is in one chat's composer. The host keeps it across restarts. */
export class DraftKeeper {
  readonly draft = signal(noDraft);
  readonly #session: SessionId;
  #isUnsaved: boolean;
  /** Until then, whatever is typed was typed without sight of the stored draft. */
  #hasSeenStored: boolean;
  #aside = noDraft;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(session: SessionId) {
    const left = unsaved.all().find(({ id }) => id === session)?.value;
    this.#session = session;
    this.#isUnsaved = left !== undefined;
    this.#hasSeenStored = left !== undefined;
    this.draft.value = left ?? noDraft;
  }

  change(change: Partial<Draft>): void {
    this.draft.value = { ...this.draft.peek(), ...change };
    this.#isUnsaved = true;
    unsaved.keep(this.#session, this.draft.peek());
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_AFTER_MS);
  }

  /** For a message that comes back, from the queue or from a failure to send it. */
  putBack(message: Draft): void {
    this.change(joined(message, this.draft.peek()));
  }

  /** An earlier message takes the place of its words, which come back once that is sent or erased. */
  setAside(): void {
    this.#aside = joined(this.#aside, { text: this.draft.peek().text, images: [] });
  }

  bringBack(): void {
    const aside = this.#aside;
    this.#aside = noDraft;
    if (aside.text !== "") {
      this.putBack(aside);
    }
  }

  /** Empties it for sending, which clears the host's too. */
  take(): Draft {
    const taken = this.draft.peek();
    this.draft.value = noDraft;
    this.#markSaved();
    return taken;
  }

  /** `isFresh` is the stored draft, on connecting. Otherwise something has added to it. */
  receive(stored: Draft, isFresh: boolean): void {
    const hadSeenStored = this.#hasSeenStored;
    this.#hasSeenStored = true;
    if (!this.#isUnsaved || !isFresh) {
      this.draft.value = stored;
      this.#markSaved();
    } else if (hadSeenStored) {
      this.save();
    } else {
      this.putBack(stored);
    }
  }

  save(): void {
    const draft = this.draft.peek();
    if (this.#isUnsaved && this.#hasSeenStored) {
      callHost("chat draft", { session: this.#session, ...draft }).then(
        () => draft === this.draft.peek() && this.#markSaved(),
        // It stays unsaved, and goes with the next key or the next connection.
        () => {},
      );
    }
  }

  #markSaved(): void {
    this.#isUnsaved = false;
    clearTimeout(this.#timer);
    unsaved.keep(this.#session, null);
  }
}
