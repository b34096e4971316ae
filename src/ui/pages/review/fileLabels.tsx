import type { ChangedFile } from "../../../domain/review/diff.ts";
import { spelledOut } from "../../../domain/review/view/pieces.ts";
import { locale, numberWords, t } from "../../state/translate.ts";

/** The folders give way before the name does. */
export function FilePath({ path }: { readonly path: string }) {
  const start = path.lastIndexOf("/") + 1;
  return (
    <span class="review-path" title={spelledOut(path)}>
      <span class="truncate">{spelledOut(path.slice(0, start))}</span>
      <strong class="truncate">{spelledOut(path.slice(start))}</strong>
    </span>
  );
}

export function StatusMark({ status }: Pick<ChangedFile, "status">) {
  return (
    <span class="review-status" data-status={status} role="img" aria-label={t(status)} title={t(status)}>
      {status.charAt(0).toUpperCase()}
    </span>
  );
}

export function LineCounts({ additions, deletions }: Pick<ChangedFile, "additions" | "deletions">) {
  return (
    <span class="review-counts">
      {additions > 0 && <span data-tone="success">+{numberWords(additions)}</span>}
      {deletions > 0 && <span data-tone="danger">−{numberWords(deletions)}</span>}
    </span>
  );
}

export function sizeWords(bytes: number): string {
  const power = Math.min(2, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const unit = ["byte", "kilobyte", "megabyte"][power];
  const unitDisplay = power === 0 ? "long" : "short";
  return (bytes / 1000 ** power).toLocaleString(locale.value, {
    style: "unit",
    unit,
    unitDisplay,
    maximumFractionDigits: 1,
  });
}
