import type { FoundNote } from "../../../domain/notes/note.ts";
import { patternsOf } from "../../../domain/notes/query.ts";
import { ageWords } from "../../frame/sidebar/CardState.tsx";

function Marked({ text, query }: { readonly text: string; readonly query: string }) {
  const anyWord = patternsOf(query).map(({ source }) => source);
  const pieces = anyWord.length === 0 ? [text] : text.split(new RegExp(`(${anyWord.join("|")})`, "i"));
  return <>{pieces.map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece))}</>;
}

interface RowProps {
  readonly note: FoundNote;
  readonly query: string;
  readonly isOpen: boolean;
  readonly isTabStop: boolean;
  onChoose(): void;
}

export function NoteRow({ note, query, isOpen, isTabStop, onChoose }: RowProps) {
  return (
    <li>
      <button
        type="button"
        class="note-row"
        aria-current={isOpen}
        tabIndex={isTabStop ? 0 : -1}
        onClick={onChoose}
      >
        <span class="note-row-title truncate">
          <Marked text={note.title} query={query} />
        </span>
        <time dateTime={new Date(note.modified).toISOString()}>{ageWords(note.modified)}</time>
        <span class="note-row-excerpt truncate">
          <Marked text={note.excerpt || note.file} query={query} />
        </span>
      </button>
    </li>
  );
}
