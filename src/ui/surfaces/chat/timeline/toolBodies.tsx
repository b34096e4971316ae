/** What a tool call was given, what it changes, and what it printed. */
import { useMemo } from "preact/hooks";
import type { ToolEntry } from "../../../../domain/chat/entry.ts";
import type { FileEdit, ToolCall } from "../../../../domain/chat/tool.ts";
import { outputLines, pathFrom } from "../../../../domain/chat/view/output.ts";
import { patchLines } from "../../../../domain/chat/view/patchLines.ts";
import { spelledOut } from "../../../../domain/review/view/pieces.ts";
import { Highlighted } from "../../../kit/code/CodeBlock.tsx";
import { DiffLine } from "../../../kit/code/DiffLine.tsx";
import { t } from "../../../state/translate.ts";
import { type Fold, LineCounts, MoreLines, type RowProps } from "./pieces.tsx";

const FOLDED_OUTPUT_LINES = 5;
const FOLDED_LINE_CHARACTERS = 400;
const FOLDED_DIFF_LINES = 12;
/** An open diff grows by this many lines at a press, so that none stalls the window. */
const DIFF_STEP = 300;

/** Whole, with whatever could not be seen spelled out. */
export function Input({ tool: { kind, subject, detail = "", edits = [] } }: { readonly tool: ToolCall }) {
  const isSaidByDiff = edits.some(({ path }) => path === subject);
  return (
    <>
      {subject !== "" && !isSaidByDiff && (
        <pre class="chat-input">
          <Highlighted
            text={subject.replaceAll("\r", spelledOut)}
            language={kind === "command" ? "bash" : ""}
          />
        </pre>
      )}
      {detail !== "" && (
        <pre class="chat-output">
          <Highlighted text={detail} language={detail.startsWith("{") ? "json" : ""} />
        </pre>
      )}
    </>
  );
}

/** Folded, it shows its end, which is where a command says how it went. */
export function Output({ output, fold }: { readonly output: string; readonly fold: Fold }) {
  const lines = useMemo(() => outputLines(output), [output]);
  const shown = fold.isOpen
    ? lines
    : lines.slice(-FOLDED_OUTPUT_LINES - (lines.length === FOLDED_OUTPUT_LINES + 1 ? 1 : 0));
  if (lines.length === 0) {
    return null;
  }
  return (
    <>
      <MoreLines count={lines.length - shown.length} onClick={fold.toggle} />
      <pre class="chat-output" data-folded={!fold.isOpen}>
        {shown.map((line) => (fold.isOpen ? line : line.slice(0, FOLDED_LINE_CHARACTERS))).join("\n")}
      </pre>
    </>
  );
}

interface DiffProps {
  readonly edit: FileEdit;
  readonly most: number;
  onMore(): void;
}

function Diff({ edit, most, onMore }: DiffProps) {
  const rows = useMemo(() => patchLines(edit), [edit.path, edit.patch]);
  // The button would take the room of what it hides.
  const shown = rows.length <= most + 2 ? rows : rows.slice(0, most);

  return (
    <div class="chat-diff">
      {shown.map((row, index) => {
        const line = row.kind === "line" ? (row.new ?? row.old) : null;
        return line === null ? (
          <div key={index} class="chat-diff-gap" />
        ) : (
          <DiffLine
            key={index}
            line={line}
            side={line.kind === "removed" ? "old" : "new"}
            numbers={edit.isPlaced ? [line.number] : []}
          />
        );
      })}
      {rows.length === 0 && <p class="chat-reason">{t("No lines change.")}</p>}
      <MoreLines count={rows.length - shown.length} onClick={onMore} />
    </div>
  );
}

interface DiffsProps extends RowProps<ToolEntry> {
  readonly fold: Fold;
  readonly foldedLines?: number;
}

export function Diffs({ chat, entry, fold, foldedLines = FOLDED_DIFF_LINES }: DiffsProps) {
  const { edits = [], subject } = entry.tool;
  const steps = chat.kept(entry.id, "diff steps", 1);
  const most = fold.isOpen ? steps.value * DIFF_STEP : foldedLines;

  function showMore(): void {
    if (fold.isOpen) {
      chat.scroller.hold();
      steps.value++;
    } else {
      fold.toggle();
    }
  }

  return (
    <>
      {edits.map((edit, index) => (
        <div key={index}>
          {(edits.length > 1 || edit.path !== subject) && (
            <p class="chat-diff-path">
              <span>{spelledOut(pathFrom(chat.folder.value, edit.path))}</span>
              <LineCounts added={edit.linesAdded} removed={edit.linesRemoved} />
            </p>
          )}
          <Diff edit={edit} most={most} onMore={showMore} />
        </div>
      ))}
    </>
  );
}
