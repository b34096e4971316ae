import {
  Bookmark,
  ChevronDown,
  Columns2,
  FilePen,
  GitBranch,
  GitCommitHorizontal,
  History,
  Pilcrow,
  Undo2,
} from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Checkpoint } from "../../../../domain/checkpoint/checkpoint.ts";
import type { English } from "../../../../domain/language/catalog.ts";
import type { DiffSource } from "../../../../domain/review/diff.ts";
import { shortId } from "../../../../domain/review/present.ts";
import type { ReviewState } from "../../../../domain/review/state.ts";
import { oneLine } from "../../../../domain/text/oneLine.ts";
import { Button } from "../../../kit/Button.tsx";
import type { MenuItem } from "../../../kit/Menu.tsx";
import { agoWords, countWords } from "../../../kit/words.ts";
import { runCommand } from "../../../state/commands.ts";
import { t, tReceived } from "../../../state/translate.ts";
import { lastUndo } from "../actions.ts";
import { LineCounts } from "../fileLabels.tsx";
import { MenuButton } from "../MenuButton.tsx";
import { commits } from "../queries.ts";
import { changes, hidesWhitespace, isSplit, type Source, source } from "./diff.ts";

const LABEL_LENGTH = 32;
const TITLES: Readonly<Record<DiffSource, English>> = {
  branch: "Whole branch",
  uncommitted: "Uncommitted",
  "last-turn": "Last turn",
  turn: "A turn",
  commit: "A commit",
};
const KINDS: Readonly<Record<Checkpoint["kind"], English>> = {
  turn: "A turn",
  manual: "A checkpoint",
  restore: "Before a restore",
  discard: "Before a discard",
};

/** A prompt, or a label that was given by hand, stays as it was typed. */
function wordsOf({ label, kind }: Checkpoint): string {
  const isEmbers = kind === "restore" || kind === "discard" || label.startsWith("A turn in ");
  return isEmbers ? tReceived(label) : label;
}

function labelOf(checkpoint: Checkpoint): string {
  return oneLine(wordsOf(checkpoint), LABEL_LENGTH) || t(KINDS[checkpoint.kind]);
}

function sourceMenu({ base, uncommittedFiles, checkpoints }: ReviewState): MenuItem[] {
  const show = (wanted: Source) => () => void runCommand("review source", wanted);
  const lastTurn = checkpoints.find(({ kind }) => kind === "turn");
  return [
    {
      label: t(TITLES.branch),
      detail: base ? t("against {base}", { base }) : "",
      icon: GitBranch,
      run: show({ source: "branch" }),
    },
    {
      label: t(TITLES.uncommitted),
      detail: countWords(uncommittedFiles, "1 file", "{count} files"),
      icon: FilePen,
      run: show({ source: "uncommitted" }),
    },
    {
      label: t(TITLES["last-turn"]),
      detail: lastTurn ? agoWords(lastTurn.createdAt) : t("none yet"),
      icon: History,
      run: show({ source: "last-turn" }),
    },
    ...(commits.answer.value ?? []).map(({ id, subject }) => ({
      label: oneLine(subject, LABEL_LENGTH),
      detail: shortId(id),
      icon: GitCommitHorizontal,
      run: show({ source: "commit", at: id }),
    })),
    ...checkpoints.map((checkpoint) => ({
      label: labelOf(checkpoint),
      detail: `${t(checkpoint.kind === "turn" ? "turn" : "checkpoint")} · ${agoWords(checkpoint.createdAt)}`,
      icon: checkpoint.kind === "turn" ? History : Bookmark,
      run: show({ source: "turn", at: checkpoint.id }),
    })),
  ];
}

export function SourceBar({ state }: { readonly state: ReviewState }) {
  useEffect(commits.follow, []);
  const shown = source().value;
  const found = changes.answer.value;
  const at = found?.at ?? shown.at;
  const isTurn = shown.source === "turn" || shown.source === "last-turn";
  const checkpoint =
    isTurn && at ? state.checkpoints.find(({ id, commit }) => id === at || commit.startsWith(at)) : undefined;
  const commit =
    shown.source === "commit" && at ? commits.answer.value?.find(({ id }) => id.startsWith(at)) : undefined;
  const title = checkpoint && shown.source === "turn" ? KINDS[checkpoint.kind] : TITLES[shown.source];
  const about = [
    found && countWords(found.files.length + found.moreFiles, "1 file", "{count} files"),
    checkpoint && wordsOf(checkpoint),
    commit?.subject,
  ];
  const undo = lastUndo().value;

  return (
    <div class="review-bar">
      <MenuButton
        label={t("What to compare")}
        tone="plain"
        command="review source"
        input={{ ...shown }}
        menu={() => ({ items: sourceMenu(state) })}
      >
        {commit ? shortId(commit.id) : t(title)}
        <ChevronDown size={14} aria-hidden="true" />
      </MenuButton>
      {found && <LineCounts {...found} />}
      <span class="review-quiet review-grow truncate">{about.filter(Boolean).join(" · ")}</span>
      {undo && (
        <Button label={undo.label} icon={Undo2} command={undo.command} input={undo.input}>
          <span class="review-wide">{undo.label}</span>
        </Button>
      )}
      {checkpoint && (
        <Button
          label={t(
            checkpoint.kind === "turn"
              ? "Put every file back as it was before this turn"
              : "Put every file back as it was then",
          )}
          icon={History}
          command="checkpoint restore"
          input={{ checkpoint: checkpoint.id }}
        >
          {t("Restore this checkpoint")}
        </Button>
      )}
      <Button
        label={t("Hide whitespace changes")}
        icon={Pilcrow}
        command="review whitespace"
        aria-pressed={hidesWhitespace.value}
      />
      <Button
        label={t("Side by side")}
        icon={Columns2}
        command="review layout"
        aria-pressed={isSplit.value}
      />
    </div>
  );
}
