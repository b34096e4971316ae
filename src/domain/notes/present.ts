import { oneLine } from "../text/oneLine.ts";
import { dateAndTime } from "../time/dateAndTime.ts";
import type { FoundNote, NoteEntry } from "./note.ts";
import { stemOf } from "./title.ts";

function presentNote({ title, file, modified }: NoteEntry): string {
  const named = title === stemOf(file) ? title : `${title}  (${oneLine(file)})`;
  return `${dateAndTime(modified)}  ${named}`;
}

export function presentNotes(notes: ReadonlyArray<NoteEntry>): string {
  return notes.length === 0
    ? "No notes yet. Start one with `note <text>`."
    : notes.map(presentNote).join("\n");
}

export function presentFindings(found: { notes: ReadonlyArray<FoundNote>; total: number }): string {
  const lines = found.notes.flatMap((note) => [
    presentNote(note),
    ...(note.excerpt ? [`  ${note.excerpt}`] : []),
  ]);
  const unlisted = found.total - found.notes.length;
  const more = unlisted > 0 ? [`And ${unlisted} more. Add a word, or raise --most.`] : [];
  return found.total === 0 ? "No note has those words." : [...lines, ...more].join("\n");
}
