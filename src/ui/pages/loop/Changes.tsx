/** The changed files of the slice in hand or of the chosen one, each with its diff. */
import { ChevronDown, ChevronRight } from "lucide-preact";
import { memo } from "preact/compat";
import { useMemo, useState } from "preact/hooks";
import type { WorkFile } from "../../../domain/loop/snapshot.ts";
import { lineRows } from "../../../domain/review/view/lineRows.ts";
import { Button } from "../../kit/Button.tsx";
import { DiffLine } from "../../kit/code/DiffLine.tsx";
import { countWords } from "../../kit/words.ts";
import { numberWords, t, tReceived } from "../../state/translate.ts";
import { diff, work } from "./state.ts";

/** A file grows by this many lines at a press, so that none stalls the window. */
const LINES_AT_ONCE = 300;
/** Files past this many start folded. */
const OPEN_FILES = 6;

function Lines({ file: { path, change, additions, deletions, hunks } }: { readonly file: WorkFile }) {
  const [most, setMost] = useState(LINES_AT_ONCE);
  const rows = useMemo(() => {
    const blobs = { oldPath: null, oldBlob: null, newBlob: null, oldMode: null, newMode: null };
    return lineRows(
      { ...blobs, path, status: change, kind: "text", additions, deletions },
      hunks,
      "unified",
      { isWhole: false },
    );
  }, [hunks]);

  return (
    <>
      {rows.slice(rows[0]?.kind === "gap" ? 1 : 0, most).map((row, index) => {
        const line = row.kind === "line" ? (row.new ?? row.old) : null;
        return line === null ? (
          <div key={index} class="loop-gap" />
        ) : (
          <DiffLine
            key={index}
            line={line}
            side={line.kind === "removed" ? "old" : "new"}
            numbers={[line.number]}
          />
        );
      })}
      {rows.length === 0 && <p class="loop-hint">{t("No lines change.")}</p>}
      {rows.length > most && (
        <Button
          label={countWords(rows.length - most, "1 more line", "{count} more lines")}
          onClick={() => setMost(most + LINES_AT_ONCE)}
        />
      )}
    </>
  );
}

const File = memo(({ file, startsOpen }: { readonly file: WorkFile; readonly startsOpen: boolean }) => {
  const [isOpen, setOpen] = useState(startsOpen);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const changes = { added: t("added"), deleted: t("deleted"), renamed: t("renamed"), modified: "" };
  return (
    <div>
      <button
        type="button"
        class="loop-row loop-file"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Chevron size={14} aria-hidden="true" />
        <span class="loop-words truncate">
          {file.path} <span class="loop-id">{changes[file.change]}</span>
        </span>
        {file.additions > 0 && <span class="loop-added">+{numberWords(file.additions)}</span>}
        {file.deletions > 0 && <span class="loop-removed">−{numberWords(file.deletions)}</span>}
      </button>
      {isOpen && <Lines file={file} />}
    </div>
  );
});

function hintWords(): string | null {
  if (work.value === null) {
    return t("A slice's changes appear here.");
  }
  if (diff.value === null) {
    return t("Reading the changes…");
  }
  const nothing = work.value.commit === null ? t("Nothing has changed yet.") : t("It changed nothing.");
  const { note, files } = diff.value;
  return note === null ? (files.length === 0 ? nothing : null) : tReceived(note);
}

export function Changes() {
  const slice = work.value?.slice ?? "";
  const hint = hintWords();
  return (
    <section class="loop-part" aria-label={t("Changes")}>
      <h2>
        {t("Changes")}
        <span>{work.value?.commit === null ? t("{slice}, so far", { slice }) : slice}</span>
      </h2>
      <div key={slice} class="loop-scroll">
        {diff.value?.files.map((file, index) => (
          <File key={file.path} file={file} startsOpen={index < OPEN_FILES} />
        ))}
        {hint !== null && <p class="loop-hint">{hint}</p>}
      </div>
    </section>
  );
}
