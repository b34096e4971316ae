import "./project.css";
import { GitBranch, GitCommitHorizontal, TriangleAlert } from "lucide-preact";
import type { Checkout } from "../../../domain/project/surrounding.ts";
import { Rolling } from "../../kit/Rolling.tsx";
import { countWords } from "../../kit/words.ts";
import { t, tReceived } from "../../state/translate.ts";

const HIGHEST_COUNT = 999;

function Changes({ count }: { readonly count: number }) {
  const label = countWords(count, "1 changed file", "{count} changed files");
  return (
    <span class="branch-changes" role="img" aria-label={label} title={label}>
      <Rolling text={count > HIGHEST_COUNT ? `±${HIGHEST_COUNT}+` : `±${count}`} />
    </span>
  );
}

/** A checkout's branch, and its number of changed files. */
export function Branch({ checkout: { status, problem } }: { readonly checkout: Checkout }) {
  if (status === null) {
    return problem === null ? null : (
      <span class="branch" title={tReceived(problem)}>
        <TriangleAlert size={12} aria-hidden="true" />
        <span class="truncate">{t("git did not answer")}</span>
      </span>
    );
  }

  const Icon = status.detached ? GitCommitHorizontal : GitBranch;
  return (
    <span class="branch">
      <Icon size={12} role="img" aria-label={status.detached ? t("Commit") : t("Branch")} />
      <span class="truncate" title={status.head}>
        {status.head}
      </span>
      {status.changedFiles > 0 && <Changes count={status.changedFiles} />}
    </span>
  );
}
