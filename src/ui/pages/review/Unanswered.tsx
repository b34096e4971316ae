/** What stands in the place of an answer that has not come. */

import { CircleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "../../kit/Button.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { SLOW_LOAD_MS, useLasting } from "../../kit/useLasting.ts";
import { t } from "../../state/translate.ts";
import type { Query } from "./Query.ts";

export function Loading({ title }: { readonly title: string }) {
  return useLasting(true, SLOW_LOAD_MS) ? <EmptyState pose="idle" title={title} text="" /> : null;
}

/** Fills a view whose query has no answer. */
export function Unanswered<Answer>({ query }: { readonly query: Query<Answer> }) {
  const failure = query.failure.value;
  return failure === undefined ? (
    <Loading title={t("Reading…")} />
  ) : (
    <EmptyState pose="error" title={t("This could not be read")} text={failure}>
      <Button label={t("Try again")} tone="plain" onClick={query.retry} />
    </EmptyState>
  );
}

export function Failure({
  text,
  children,
}: {
  readonly text: string | null;
  readonly children?: ComponentChildren;
}) {
  return text === null ? null : (
    <div class="review-failure" role="alert">
      <CircleAlert size={16} strokeWidth={1.75} aria-hidden="true" />
      <div>
        <p>
          <Prose text={text} />
        </p>
        {children && <div class="review-buttons">{children}</div>}
      </div>
    </div>
  );
}
