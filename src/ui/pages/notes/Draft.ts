/** One open note: what the person has typed, and the saving of it. It knows neither the editor nor the socket. */
import { signal } from "@preact/signals";
import { mergeEdits } from "../../../domain/notes/merge.ts";
import type { NoteCopy, NoteSave, SavedNote } from "../../../domain/notes/note.ts";
import { reasonOf } from "../../../domain/text/reasonOf.ts";

const QUIET_MS = 400;
/** Typing that never pauses is still saved this often. */
const LONGEST_UNSAVED_MS = 5000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;

export interface DraftHost {
  /** These two reject with what to tell the person. */
  follow(known: NoteCopy): Promise<NoteCopy | null>;
  save(save: NoteSave): Promise<SavedNote>;
  /** Stores a save where it outlives this page, or with null forgets it. Gives whether it could. */
  keep(editor: string, save: NoteSave | null): boolean;
}

export class Draft {
  readonly text = signal("");
  /** Null until the first save of a new note. */
  readonly file = signal<string | null>(null);
  readonly isLoaded = signal(false);
  readonly isSaved = signal(true);
  /** Its file was deleted outside. The text stays, and the next save makes the file again. */
  readonly isGone = signal(false);
  readonly hasCollided = signal(false);
  readonly readProblem = signal<string | null>(null);
  readonly saveProblem = signal<string | null>(null);

  private readonly host: DraftHost;
  private editor: string = crypto.randomUUID();
  private base: NoteCopy | null = null;
  private sequence = 0;
  private answered = 0;
  /** What another page left. It is sent again as it was, so that the host can tell if it has had it. */
  private inherited: NoteSave | null = null;
  private turn: Promise<void> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private unsavedSince: number | undefined;
  private failures = 0;
  private isDiscarded = false;

  constructor(host: DraftHost, start: { readonly file: string | null } | NoteSave) {
    this.host = host;
    if ("editor" in start) {
      this.inherited = start;
      this.base = start.base;
      this.text.value = start.text;
      this.isSaved.value = false;
    }
    this.file.value = "editor" in start ? (start.base?.file ?? null) : start.file;
    this.isLoaded.value = "editor" in start || start.file === null;
  }

  edit(text: string): void {
    this.text.value = text;
    this.isSaved.value = !this.needsSaving();
    this.unsavedSince ??= Date.now();
    this.saveIn(Math.min(QUIET_MS, this.unsavedSince + LONGEST_UNSAVED_MS - Date.now()));
  }

  /** Resolves once the save has been tried. A failure is shown and tried again, never thrown. */
  save(): Promise<void> {
    return this.inTurn(() => this.saveNow());
  }

  /** Takes in what others have done to the note. */
  refresh(): Promise<void> {
    return this.inTurn(() => (this.failures > 0 || this.inherited ? this.saveNow() : this.readNow()));
  }

  /** Makes the file of a note that was deleted outside. */
  restore(): Promise<void> {
    return this.inTurn(() => this.saveNow(true));
  }

  /** For a page that may be about to end, and cannot wait its turn. Gives whether the words are safe. */
  saveAtOnce(): boolean {
    if (!this.needsSaving()) {
      return true;
    }
    const save = this.nextSave();
    this.host.save(save).catch(() => undefined);
    this.saveIn(QUIET_MS);
    return this.host.keep(save.editor, save);
  }

  discard(): void {
    this.isDiscarded = true;
    this.markSaved();
  }

  private needsSaving(): boolean {
    const text = this.text.peek();
    const isEdited = this.base ? text !== this.base.text : text.trim() !== "";
    return !this.isDiscarded && (isEdited || this.sequence > this.answered || this.inherited !== null);
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(work).catch(console.error);
    return this.turn;
  }

  private saveIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), delay);
  }

  private nextSave(): NoteSave {
    const { editor, answered, base, inherited } = this;
    const text = this.text.peek();
    return inherited?.text === text ? inherited : { editor, sequence: ++this.sequence, answered, base, text };
  }

  private async saveNow(isForced = false): Promise<void> {
    this.unsavedSince = undefined;
    if (!isForced && !this.needsSaving()) {
      return this.markSaved();
    }

    const save = this.nextSave();
    let saved: SavedNote;
    try {
      saved = await this.host.save(save);
    } catch (failure) {
      return this.retryLater(failure as Error);
    }

    this.answered = save.editor === this.editor ? save.sequence : this.answered;
    this.adopt(saved, save.text);
    this.hasCollided.value ||= saved.collided;
    this.markSaved();
  }

  private retryLater({ message }: Error): void {
    if (!this.isDiscarded) {
      const latest = this.nextSave();
      this.host.keep(latest.editor, latest);
      this.saveProblem.value = message;
      this.saveIn(Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS));
    }
  }

  private markSaved(): void {
    this.host.keep(this.editor, null);
    if (this.inherited) {
      this.host.keep(this.inherited.editor, null);
      this.inherited = null;
    }
    this.failures = 0;
    this.saveProblem.value = null;
    this.isSaved.value = !this.needsSaving();
  }

  private async readNow(): Promise<void> {
    const file = this.file.peek();
    if (file === null || this.isDiscarded) {
      return;
    }

    let copy: NoteCopy | null;
    try {
      copy = await this.host.follow(this.base ?? { file, text: "", seenAt: Date.now() });
      this.readProblem.value = null;
    } catch (failure) {
      this.readProblem.value = reasonOf(failure);
      return;
    }

    if (copy === null) {
      this.isGone.value = true;
    } else if (this.needsSaving() && copy.text !== this.base?.text) {
      // The host merges, since only it knows whether a save that had no answer is in that text.
      await this.saveNow();
    } else {
      this.adopt(copy, this.base?.text ?? "");
    }
  }

  /** `copy` is what became of `earlier`. Whatever has been typed since then stays. */
  private adopt({ file, text, seenAt }: NoteCopy, earlier: string): void {
    const merged = mergeEdits(earlier, this.text.peek(), text);
    this.base = { file, text, seenAt };
    this.text.value = merged.text;
    this.file.value = file;
    this.hasCollided.value ||= merged.collided;
    this.isGone.value = false;
    this.isLoaded.value = true;
  }
}
