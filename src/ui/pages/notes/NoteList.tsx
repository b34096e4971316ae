import { CircleAlert, Plus, Search } from "lucide-preact";
import type { RefObject, TargetedEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { limits } from "../../../domain/limits.ts";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { SLOW_LOAD_MS, useLasting } from "../../kit/useLasting.ts";
import { countWords } from "../../kit/words.ts";
import { takeEarlyWords } from "../../state/earlyWords.ts";
import { NEW_NOTE, notesNews } from "../../state/notes.ts";
import { shortPath } from "../../state/shortPath.ts";
import { t } from "../../state/translate.ts";
import { chosenOf, strandedDrafts } from "./drafts.ts";
import { NoteRow } from "./NoteRow.tsx";
import { type Findings, useFindings } from "./useFindings.ts";
import type { Place } from "./usePlace.ts";

/** Rows come this many at a time, as the list is scrolled. */
const ROWS_AT_ONCE = 60;

function NoRows({ findings, onNew }: { readonly findings: Findings; onNew(): void }) {
  const isSlow = useLasting(findings.notes === undefined, SLOW_LOAD_MS);
  if (findings.problem !== undefined) {
    return <EmptyState pose="error" title={t("The notes cannot be listed")} text={findings.problem} />;
  }
  if (findings.notes === undefined) {
    return isSlow ? <EmptyState pose="working" title={t("Reading the folder…")} text="" /> : null;
  }
  if (findings.query?.trim()) {
    return <EmptyState pose="idle" title={t("Nothing found")} text={t("No note has all of those words.")} />;
  }

  const text = t(
    "Notes are Markdown files that you and your agents share. Type `note` at any prompt to start one.",
  );
  return (
    <EmptyState pose="idle" title={t("No notes yet")} text={text}>
      <Button label={t("New note")} icon={Plus} tone="primary" command="note" onClick={onNew}>
        {t("New note")}
      </Button>
    </EmptyState>
  );
}

interface NoteListProps {
  readonly place: Place;
  readonly searchField: RefObject<HTMLInputElement | null>;
  readonly openFile: string | null | undefined;
}

export function NoteList({ place, searchField, openFile }: NoteListProps) {
  const [query, setQuery] = useState("");
  const [most, setMost] = useState(ROWS_AT_ONCE);
  const [opensFirst, setOpensFirst] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  const findings = useFindings(query, most);
  const { notes = [], total = 0 } = findings;
  const startNote = () => place.choose(NEW_NOTE);

  useLayoutEffect(() => {
    if (place.chosen() === undefined) {
      const typed = takeEarlyWords();
      setQuery(typed.replace(/\n$/, "").replaceAll("\n", " ").slice(0, limits.searchCharacters));
      setOpensFirst(typed.endsWith("\n"));
    }
  }, []);

  // Enter may come before the answer to what was typed.
  useLayoutEffect(() => {
    if (opensFirst && findings.query === query) {
      setOpensFirst(false);
      place.choose(notes[0] ?? place.chosen());
    }
  }, [opensFirst, findings]);

  function search(typed: string): void {
    setQuery(typed);
    setMost(ROWS_AT_ONCE);
    list.current?.scrollTo(0, 0);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const stops = [searchField.current, ...(list.current?.querySelectorAll("button") ?? [])];
    const index = stops.indexOf(event.target as HTMLButtonElement);
    if (event.isComposing || index < 0) {
      return;
    }
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      stops[index + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    } else if (event.key === "Enter" && index === 0) {
      setOpensFirst(true);
    } else if (event.key === "Escape" && query !== "") {
      search("");
      searchField.current?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  function showMoreNearEnd({ currentTarget }: TargetedEvent<HTMLElement>): void {
    const { scrollTop, clientHeight, scrollHeight } = currentTarget;
    if (notes.length < total && scrollTop + 2 * clientHeight > scrollHeight) {
      setMost(notes.length + ROWS_AT_ONCE);
    }
  }

  const folder = shortPath(notesNews.value?.folder ?? "");
  const tabStop = notes.find(({ file }) => file === openFile) ?? notes[0];
  return (
    <search class="note-list" aria-label={t("Notes")} onKeyDown={onKeyDown}>
      <div class="note-list-head">
        <label class="field search-field">
          <Search size={14} aria-hidden="true" />
          <input
            ref={searchField}
            type="search"
            aria-label={t("Search the notes")}
            placeholder={t("Search the notes")}
            maxLength={limits.searchCharacters}
            value={query}
            onInput={({ currentTarget }) => search(currentTarget.value)}
          />
        </label>
        <Button label={t("New note")} icon={Plus} command="note" onClick={startNote} />
      </div>
      {strandedDrafts.value.map(chosenOf).map((note, index) => (
        <Banner
          key={index}
          icon={CircleAlert}
          tone="error"
          actions={
            <Button
              label={t("Open")}
              command="notes open"
              input={{ note: note.file }}
              onClick={() => place.choose(note)}
            />
          }
        >
          {t("Not saved yet: {title}", { title: note.title })}
        </Banner>
      ))}
      {notes.length === 0 ? (
        <NoRows findings={findings} onNew={startNote} />
      ) : (
        <ul ref={list} class="note-rows" onScroll={showMoreNearEnd}>
          {notes.map((note) => (
            <NoteRow
              key={note.file}
              note={note}
              query={findings.query ?? ""}
              isOpen={note.file === openFile}
              isTabStop={note === tabStop}
              onChoose={() => place.choose(note)}
            />
          ))}
        </ul>
      )}
      <p class="note-list-foot">
        <span class="truncate" title={notesNews.value?.folder}>
          {folder}
        </span>
        <span role="status">{countWords(total, "1 note", "{count} notes")}</span>
      </p>
    </search>
  );
}
