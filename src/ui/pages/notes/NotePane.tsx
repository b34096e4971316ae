import { ChevronLeft, CircleAlert, FileX, GitMerge, Lock, Trash2 } from "lucide-preact";
import { limits } from "../../../domain/limits.ts";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { EarlyField } from "../../kit/EarlyField.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { Lazy } from "../../kit/Lazy.tsx";
import { SLOW_LOAD_MS, useLasting } from "../../kit/useLasting.ts";
import { t, tReceived } from "../../state/translate.ts";
import type { Draft } from "./Draft.ts";
import type { Place } from "./usePlace.ts";

const loadEditor = async () => (await import("./editor/Editor.tsx")).Editor;

// Fetched while the list is read, so that a note takes keys as soon as it opens.
loadEditor().catch(() => undefined);

function Notices({ draft }: { readonly draft: Draft }) {
  const problem = draft.saveProblem.value;
  const dismiss = () => {
    draft.hasCollided.value = false;
  };

  return (
    <div class="note-notices">
      {problem !== null && (
        <Banner
          icon={CircleAlert}
          tone="error"
          actions={<Button label={t("Try now")} onClick={() => draft.save()} />}
        >
          <strong>{t("Not saved.")}</strong> {tReceived(problem)}{" "}
          {t("Your words are kept, and Ember keeps trying.")}
        </Banner>
      )}
      {problem === null && draft.isGone.value && (
        <Banner icon={FileX} actions={<Button label={t("Keep it")} onClick={() => draft.restore()} />}>
          <strong>{t("This note's file is gone.")}</strong> {t("Typing here brings it back.")}
        </Banner>
      )}
      {draft.hasCollided.value && (
        <Banner icon={GitMerge} actions={<Button label={t("Dismiss")} onClick={dismiss} />}>
          <strong>{t("Someone else changed the same words.")}</strong>{" "}
          {t("Both versions are here, yours first.")}
        </Banner>
      )}
      {draft.text.value.length > limits.editedNoteCharacters && (
        <Banner icon={Lock}>{t("This note is too long to edit here. Change it in another editor.")}</Banner>
      )}
    </div>
  );
}

function NotLoaded({ draft }: { readonly draft: Draft }) {
  const isSlow = useLasting(true, SLOW_LOAD_MS);
  const problem = draft.readProblem.value;
  if (problem !== null) {
    return (
      <EmptyState pose="error" title={t("This note cannot be read")} text={problem}>
        <Button label={t("Try again")} tone="plain" onClick={() => draft.refresh()} />
      </EmptyState>
    );
  }
  if (draft.isGone.value) {
    const text = t("It was renamed or deleted. Look for it in the list, or in the system's trash.");
    return <EmptyState pose="exited" title={t("This note is gone")} text={text} />;
  }
  return (
    <>
      <EarlyField />
      {isSlow && <EmptyState pose="working" title={t("Loading…")} text="" />}
    </>
  );
}

function saveState(draft: Draft): string {
  if (draft.saveProblem.value !== null) {
    return t("Not saved");
  }
  if (!draft.isSaved.value) {
    return t("Edited");
  }
  return draft.file.value === null || draft.isGone.value || !draft.isLoaded.value ? "" : t("Saved");
}

interface NotePaneProps {
  readonly place: Place;
  readonly draft: Draft;
  onDelete(): void;
}

export function NotePane({ place, draft, onDelete }: NotePaneProps) {
  const file = draft.file.value;
  const showList = () => place.choose(undefined);

  // Over a session, Esc is the way back to the shell.
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape" && !event.defaultPrevented && !event.isComposing && !place.isCover) {
      event.preventDefault();
      showList();
    }
  }

  return (
    <article class="note-pane" aria-label={t("Note")} onKeyDown={onKeyDown}>
      <div class="note-head">
        <Button
          label={t("All notes")}
          icon={ChevronLeft}
          class="note-back"
          command="notes open"
          onClick={showList}
        />
        <span class="note-file truncate">{file ?? t("New note")}</span>
        <span class="note-state">{saveState(draft)}</span>
        <Button
          label={t("Move to the trash")}
          icon={Trash2}
          command="notes delete"
          input={file === null ? {} : { note: file }}
          onClick={onDelete}
        />
      </div>
      <Notices draft={draft} />
      {draft.isLoaded.value ? (
        <Lazy load={loadEditor} props={{ draft }} takesWords />
      ) : (
        <NotLoaded draft={draft} />
      )}
    </article>
  );
}
