import { Copy, SquarePen } from "lucide-preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { ChangedFile, Content } from "../../../../domain/review/diff.ts";
import { spelledOut } from "../../../../domain/review/view/pieces.ts";
import { Button } from "../../../kit/Button.tsx";
import { CodeText } from "../../../kit/code/CodeText.tsx";
import { EmptyState } from "../../../kit/EmptyState.tsx";
import { countWords } from "../../../kit/words.ts";
import { runCommand } from "../../../state/commands.ts";
import { desktop } from "../../../state/desktop.ts";
import { showToast } from "../../../state/toasts.ts";
import { t } from "../../../state/translate.ts";
import { LongList } from "../code/LongList.tsx";
import { FilePath, LineCounts, sizeWords } from "../fileLabels.tsx";
import { root } from "../state.ts";
import { Unanswered } from "../Unanswered.tsx";
import { content, type Opened, sourceRows } from "./files.ts";

const LINE_MARGIN = 120;

function editAt({ path, viewport }: Opened): void {
  void runCommand("edit", { file: `${root.peek()}/${path}`, line: viewport.cursor + 1 });
}

function Source({ file }: { readonly file: Opened }) {
  const rows = sourceRows.value;
  useLayoutEffect(() => {
    if (file.line !== undefined) {
      file.viewport.goTo(file.line - 1, LINE_MARGIN);
      file.line = undefined;
    }
  }, [file]);

  return (
    <LongList
      viewport={file.viewport}
      rows={rows}
      label={spelledOut(file.path)}
      class="review-lines"
      draw={({ code }, index) => (
        <div class="code-line review-line" onPointerDown={() => file.viewport.point(index)}>
          <span class="code-number">{index + 1}</span>
          <CodeText code={code} />
        </div>
      )}
    />
  );
}

function Body({ file, found }: { readonly file: Opened; readonly found: Content }) {
  const size = sizeWords(found.bytes);
  switch (found.kind) {
    case "text":
      return found.text === "" ? (
        <EmptyState pose="idle" title={t("This file is empty")} text="" />
      ) : (
        <Source file={file} />
      );
    case "image":
      return (
        <div class="review-picture">
          <img src={found.url} alt={spelledOut(file.path)} />
        </div>
      );
    case "link":
      return (
        <EmptyState
          pose="idle"
          title={t("A symbolic link")}
          text={t("It leads to {path}.", { path: spelledOut(found.target) })}
        />
      );
    case "binary":
      return (
        <EmptyState
          pose="idle"
          title={t("Not a text file")}
          text={t("It holds {size} of binary data.", { size })}
        />
      );
    case "too-large":
      return (
        <EmptyState
          pose="idle"
          title={t("Too large to show")}
          text={t("It holds {size}. Open it in your editor.", { size })}
        />
      );
  }
}

export function FileView({
  file,
  change,
}: {
  readonly file: Opened;
  readonly change: ChangedFile | undefined;
}) {
  useEffect(content.follow, []);
  const found = content.answer.value;
  const facts = [
    found?.kind === "text" && countWords(sourceRows.value.length, "1 line", "{count} lines"),
    found && sizeWords(found.bytes),
  ];

  async function copyPath(): Promise<void> {
    await desktop.writeClipboard(file.path);
    showToast({ tone: "info", message: t("Copied the path.") });
  }

  return (
    <>
      <div class="review-bar">
        <FilePath path={file.path} />
        {change && <LineCounts {...change} />}
        <span class="review-quiet review-grow truncate">{facts.filter(Boolean).join(" · ")}</span>
        <Button label={t("Copy the path")} icon={Copy} onClick={copyPath} />
        <Button
          label={t("Open in your editor")}
          icon={SquarePen}
          command="edit"
          input={{ file: file.path }}
          onClick={() => editAt(file)}
        />
      </div>
      {found ? <Body file={file} found={found} /> : <Unanswered query={content} />}
    </>
  );
}
