import { computed } from "@preact/signals";
import { CircleAlert } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import type { English } from "../../../../domain/language/catalog.ts";
import type { Changes } from "../../../../domain/review/diff.ts";
import type { ReviewState } from "../../../../domain/review/state.ts";
import { Banner } from "../../../kit/Banner.tsx";
import { Button } from "../../../kit/Button.tsx";
import { EmptyState } from "../../../kit/EmptyState.tsx";
import { Prose } from "../../../kit/Prose.tsx";
import { t } from "../../../state/translate.ts";
import { FileTree } from "../FileTree.tsx";
import { Unanswered } from "../Unanswered.tsx";
import { DiffView } from "./DiffView.tsx";
import { changes, reading, rows } from "./diff.ts";
import { KeyHints } from "./KeyHints.tsx";
import { focusDiff, goToFile } from "./moves.ts";
import { SourceBar } from "./SourceBar.tsx";

const NOTHING: Readonly<Record<Changes["source"], English>> = {
  branch: "What an agent or you edit on this branch shows here as it happens.",
  uncommitted: "Every change is committed.",
  "last-turn": "The last turn changed no file.",
  turn: "No file changed after this checkpoint was taken.",
  commit: "This commit changes no file.",
};

function NoChanges({ found: { source, at } }: { readonly found: Changes }) {
  const hasNoTurn = source === "last-turn" && at === null;
  const text: English = hasNoTurn
    ? "Before each turn of an agent here, Ember takes a checkpoint. That turn's edits then show here."
    : NOTHING[source];
  return (
    <EmptyState pose="idle" title={t(hasNoTurn ? "No turn yet" : "No changes")} text={t(text)}>
      {source !== "branch" && (
        <Button
          label={t("Show the whole branch")}
          tone="plain"
          command="review source"
          input={{ source: "branch" }}
        />
      )}
    </EmptyState>
  );
}

/** The cursor's file while that is in view, since the last files of a diff never reach the top. */
const currentPath = computed(() => {
  const { viewport } = reading.value;
  void viewport.version.value;
  const first = viewport.first.value;
  return rows.value[viewport.isInView(viewport.cursor) ? viewport.cursor : first]?.path;
});

function ChangedFiles({ found: { files, moreFiles } }: { readonly found: Changes }) {
  const paths = useMemo(() => files.map(({ path }) => path), [files]);
  return (
    <FileTree
      label={t("Changed files")}
      paths={paths}
      changed={files}
      current={currentPath.value}
      note={moreFiles > 0 ? t("{count} more files are not listed.", { count: moreFiles }) : undefined}
      onChoose={(path) => {
        goToFile(path);
        focusDiff();
      }}
    />
  );
}

function Body() {
  const found = changes.answer.value;
  if (found === undefined) {
    return <Unanswered query={changes} />;
  }
  if (rows.value.length === 0) {
    return <NoChanges found={found} />;
  }
  return (
    <div class="review-columns" data-tree="optional">
      <ChangedFiles found={found} />
      <div class="review-column">
        <DiffView />
        <KeyHints />
      </div>
    </div>
  );
}

export function ChangesTab({ state }: { readonly state: ReviewState }) {
  useEffect(changes.follow, []);
  return (
    <>
      <SourceBar state={state} />
      {state.checkpointNotice !== null && (
        <Banner icon={CircleAlert}>
          <Prose text={state.checkpointNotice} />
        </Banner>
      )}
      <Body />
    </>
  );
}
