import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { ReviewState } from "../../../../domain/review/state.ts";
import { Button } from "../../../kit/Button.tsx";
import { countWords } from "../../../kit/words.ts";
import { t } from "../../../state/translate.ts";
import { FilePath, StatusMark } from "../fileLabels.tsx";
import { uncommitted } from "../queries.ts";
import { perCheckout } from "../state.ts";

/** Rows at first, and how many each press adds. */
const FIRST_FILES = 8;
const MORE_FILES = 200;

/** The ticks that the person has changed, by path. */
const ticks = perCheckout(() => signal<ReadonlyMap<string, boolean>>(new Map()));

/** The paths that are ticked. A commit names them, so a file that has come since the list was drawn stays out. */
export function chosenPaths({ heldBack }: ReviewState): string[] {
  const paths = uncommitted.answer.value?.files.map(({ path }) => path) ?? [];
  return paths.filter((path) => ticks().value.get(path) ?? !heldBack.includes(path));
}

export function leftOutPaths(state: ReviewState): string[] {
  const chosen = new Set(chosenPaths(state));
  return uncommitted.answer.value?.files.map(({ path }) => path).filter((path) => !chosen.has(path)) ?? [];
}

function tick(paths: ReadonlyArray<string>, isTicked: boolean): void {
  ticks().value = new Map([...ticks().peek(), ...paths.map((path) => [path, isTicked] as const)]);
}

export function FilesToCommit({
  state,
  isLocked,
}: {
  readonly state: ReviewState;
  readonly isLocked: boolean;
}) {
  const [listed, setListed] = useState(FIRST_FILES);
  const files = uncommitted.answer.value?.files ?? [];
  const chosen = new Set(chosenPaths(state));
  const usual = files.map(({ path }) => path).filter((path) => !state.heldBack.includes(path));
  const isAll = usual.every((path) => chosen.has(path));

  return (
    <ul class="review-step-files" aria-label={t("Files to commit")}>
      {usual.length > 1 && (
        <li>
          <label class="review-tick">
            <input
              type="checkbox"
              checked={isAll}
              indeterminate={!isAll && chosen.size > 0}
              disabled={isLocked}
              onChange={() => tick(isAll ? [...chosen] : usual, !isAll)}
            />
            {t("All files")}
          </label>
        </li>
      )}
      {files.slice(0, listed).map(({ path, status }) => (
        <li key={path}>
          <label class="review-tick">
            <input
              type="checkbox"
              checked={chosen.has(path)}
              disabled={isLocked}
              onChange={() => tick([path], !chosen.has(path))}
            />
            <FilePath path={path} />
            {state.heldBack.includes(path) && <span class="review-tag">{t("may hold secrets")}</span>}
            <StatusMark status={status} />
          </label>
        </li>
      ))}
      {files.length > listed && (
        <li>
          <Button
            label={countWords(files.length - listed, "1 more file", "{count} more files")}
            onClick={() => setListed(listed + MORE_FILES)}
          />
        </li>
      )}
    </ul>
  );
}
