/** The rows of a file that are not its lines. */
import { ChevronDown, ChevronRight, FileText, SquarePen, Undo2, UnfoldVertical } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import type { ChangedFile } from "../../../../domain/review/diff.ts";
import { shortId } from "../../../../domain/review/present.ts";
import { spelledOut } from "../../../../domain/review/view/pieces.ts";
import type { FileRow, GapRow } from "../../../../domain/review/view/rows.ts";
import { Button } from "../../../kit/Button.tsx";
import { countWords } from "../../../kit/words.ts";
import { callHost } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import { FilePath, LineCounts, StatusMark, sizeWords } from "../fileLabels.tsx";
import { Query } from "../Query.ts";
import { target } from "../target.ts";
import { loadBody } from "./bodies.ts";
import { changes, pendingHeight } from "./diff.ts";
import { canDiscard, edit, openGap, toggleFolded } from "./moves.ts";

const EXECUTABLE = "100755";
const FETCHED_AHEAD = 3;
/** A file that is scrolled past sooner than this is never fetched. */
const LINGER_MS = 16;

function modeWords({ oldMode, newMode }: ChangedFile): string | null {
  if (newMode === EXECUTABLE && oldMode !== EXECUTABLE) {
    return t("now executable");
  }
  if (oldMode === null || newMode === null || oldMode === newMode) {
    return null;
  }
  return oldMode === EXECUTABLE && newMode === "100644"
    ? t("no longer executable")
    : `${oldMode} → ${newMode}`;
}

export function FileHeader({ row }: { readonly row: FileRow }) {
  const { file, path, isFolded } = row;
  const mode = modeWords(file);
  return (
    <div class="review-file">
      <Button
        label={t(isFolded ? "Unfold {path}" : "Fold {path}", { path: spelledOut(path) })}
        icon={isFolded ? ChevronRight : ChevronDown}
        onClick={() => toggleFolded(row)}
      />
      <StatusMark status={file.status} />
      <FilePath path={path} />
      {file.oldPath !== null && (
        <span class="review-quiet review-yield truncate">
          {t("from {path}", { path: spelledOut(file.oldPath) })}
        </span>
      )}
      {mode && <span class="review-tag">{mode}</span>}
      {file.kind !== "text" && <span class="review-tag">{t(file.kind)}</span>}
      <span class="review-grow" />
      <LineCounts {...file} />
      <span class="review-file-actions">
        {canDiscard(file) && (
          <Button
            label={t("Discard its uncommitted changes")}
            icon={Undo2}
            command="review discard"
            input={{ path }}
          />
        )}
        {file.status !== "deleted" && file.kind !== "submodule" && (
          <>
            <Button label={t("View the whole file")} icon={FileText} command="review view" input={{ path }} />
            <Button
              label={t("Open in your editor")}
              icon={SquarePen}
              command="edit"
              input={{ file: path }}
              onClick={() => edit(path)}
            />
          </>
        )}
      </span>
    </div>
  );
}

export function Gap({ row }: { readonly row: GapRow }) {
  const { from, to, heading } = row;
  return (
    <button
      type="button"
      class="review-gap"
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => openGap(row)}
    >
      <UnfoldVertical size={14} aria-hidden="true" />
      {to === null
        ? t("Show what follows")
        : countWords(to - from + 1, "1 unchanged line", "{count} unchanged lines")}
      <span class="truncate">{spelledOut(heading)}</span>
    </button>
  );
}

export function Pending({ file }: { readonly file: ChangedFile }) {
  const { files = [], ignoreWhitespace = false } = changes.answer.value ?? {};
  useEffect(() => {
    const timer = setTimeout(() => {
      const index = files.indexOf(file);
      for (const near of [file, ...files.slice(index + 1, index + 1 + FETCHED_AHEAD)]) {
        void loadBody(near, ignoreWhitespace);
      }
    }, LINGER_MS);
    return () => clearTimeout(timer);
  }, [file, ignoreWhitespace]);

  return (
    <p class="review-note" aria-busy="true" style={{ height: `${pendingHeight(file)}px` }}>
      {t("Reading…")}
    </p>
  );
}

function Version({ blob, label }: { readonly blob: string; readonly label: string }) {
  const query = useMemo(
    () =>
      new Query(() => ({
        subject: blob,
        version: "",
        ask: () => callHost("review blob", { blob, ...target.peek() }),
      })),
    [blob],
  );
  useEffect(query.follow, [query]);
  const content = query.answer.value;
  return (
    <figure>
      <figcaption>
        {[label, content ? sizeWords(content.bytes) : query.failure.value].filter(Boolean).join(" · ")}
      </figcaption>
      {content?.kind === "image" && <img src={content.url} alt={label} />}
    </figure>
  );
}

export function Binary({ file: { oldBlob, newBlob } }: { readonly file: ChangedFile }) {
  return (
    <div class="review-versions">
      {oldBlob !== null && oldBlob !== newBlob && <Version blob={oldBlob} label={t("Before")} />}
      {newBlob !== null && (
        <Version blob={newBlob} label={oldBlob === newBlob ? t("Unchanged") : t("After")} />
      )}
    </div>
  );
}

export function noLinesWords({ kind, oldBlob, newBlob }: ChangedFile): string {
  if (kind === "submodule") {
    const [from, to] = [oldBlob, newBlob].map((commit) => (commit === null ? t("nothing") : shortId(commit)));
    return t("The submodule went from {from} to {to}.", { from: from ?? "", to: to ?? "" });
  }
  if (oldBlob === null || newBlob === null) {
    return t("An empty file.");
  }
  return oldBlob === newBlob ? t("Its content is unchanged.") : t("Only whitespace changed.");
}
