import { ArrowUpRight, FileText, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Item } from "../../../domain/todo/outline.ts";
import { splitOrigin } from "../../../domain/todo/sources.ts";
import { shownText } from "../../../domain/todo/words.ts";
import { ageWords } from "../../frame/sidebar/CardState.tsx";
import { Button } from "../../kit/Button.tsx";
import { notesNews, openNote, recentNotes } from "../../state/notes.ts";
import { addTodo, isTodoLoaded, openTodos, tickTodo, todoItems, todoProblem } from "../../state/todo.ts";
import { todoDraft } from "../../state/todoDraft.ts";
import { t, tReceived } from "../../state/translate.ts";

const SHOWN_TODOS = 6;
const SHOWN_NOTES = 3;

function NewTodo({ onAdded }: { onAdded(): void }) {
  function add(event: Event): void {
    event.preventDefault();
    addTodo(todoDraft.peek());
    todoDraft.value = "";
    onAdded();
  }

  return (
    <form class="side-row" onSubmit={add}>
      <Plus size={12} aria-hidden="true" />
      <input
        type="text"
        aria-label={t("Add a todo")}
        placeholder={t("Add a todo")}
        value={todoDraft.value}
        disabled={!isTodoLoaded.value}
        onInput={({ currentTarget }) => {
          todoDraft.value = currentTarget.value;
        }}
      />
    </form>
  );
}

function Todos() {
  // What is ticked or added here stays in view, so that no other item slides under the pointer.
  const [touched, setTouched] = useState<ReadonlyArray<string | undefined>>([]);
  const listed = todoItems.value.filter(({ done, text }) => !done || touched.includes(text));
  const shown = listed.filter(({ text }, index) => index < SHOWN_TODOS || touched.includes(text));
  const open = openTodos.value.length;

  function tick(item: Item): void {
    setTouched([...touched, item.text]);
    tickTodo(item);
  }

  return (
    <div class="side-list">
      <div class="side-head">
        <h2 class="overview-heading">{open > 0 ? t("Todo · {count}", { count: open }) : t("Todo")}</h2>
        <Button label={t("Open the whole list")} icon={ArrowUpRight} command="todo" />
      </div>
      {todoProblem.value && <p class="side-note">{tReceived(todoProblem.value.message)}</p>}
      <ul>
        {shown.map((item) => (
          <li key={item.line}>
            <label class="side-row" title={shownText(item)}>
              <input type="checkbox" checked={item.done} onChange={() => tick(item)} />
              <span class="truncate">{splitOrigin(shownText(item)).title}</span>
            </label>
          </li>
        ))}
      </ul>
      <NewTodo onAdded={() => setTouched([...touched, openTodos.peek().at(-1)?.text])} />
    </div>
  );
}

function Notes() {
  const notes = recentNotes.value.slice(0, SHOWN_NOTES);
  const news = notesNews.value;

  return (
    <div class="side-list">
      <div class="side-head">
        <h2 class="overview-heading">{t("Notes")}</h2>
        <Button label={t("Open all notes")} icon={ArrowUpRight} command="notes" />
      </div>
      {notes.length === 0 && (
        <p class="side-note">
          {news === null ? t("Loading…") : tReceived(news.problem ?? "") || t("No notes yet.")}
        </p>
      )}
      {notes.map((note) => (
        <button
          key={note.file}
          type="button"
          class="side-row"
          title={note.excerpt}
          onClick={() => openNote(note)}
        >
          <FileText size={12} aria-hidden="true" />
          <span class="truncate">{note.title}</span>
          <time dateTime={new Date(note.modified).toISOString()}>{ageWords(note.modified)}</time>
        </button>
      ))}
    </div>
  );
}

export function SideLists() {
  return (
    <>
      <Todos />
      <Notes />
    </>
  );
}
