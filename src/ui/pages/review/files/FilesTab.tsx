import { useEffect } from "preact/hooks";
import { EmptyState } from "../../../kit/EmptyState.tsx";
import { t } from "../../../state/translate.ts";
import { FileTree } from "../FileTree.tsx";
import { Unanswered } from "../Unanswered.tsx";
import { FileView } from "./FileView.tsx";
import { branchChanges, fileList, opened, openFile } from "./files.ts";

const NONE: ReadonlyArray<never> = [];

export function FilesTab() {
  useEffect(fileList.follow, []);
  useEffect(branchChanges.follow, []);
  const list = fileList.answer.value;
  const changed = branchChanges.answer.value?.files ?? NONE;
  const file = opened().value;
  if (list === undefined) {
    return <Unanswered query={fileList} />;
  }

  const count = list.moreFiles;
  return (
    <div class="review-columns">
      <FileTree
        label={t("Files")}
        paths={list.paths}
        changed={changed}
        current={file?.path}
        note={list.moreFiles > 0 ? t("{count} more files are not listed.", { count }) : undefined}
        onChoose={openFile}
      />
      <div class="review-column">
        {file ? (
          <FileView file={file} change={changed.find(({ path }) => path === file.path)} />
        ) : (
          <EmptyState
            pose="idle"
            title={t("No file is open")}
            text={t("Choose one in the tree, or press `/` and type part of its path.")}
          />
        )}
      </div>
    </div>
  );
}
