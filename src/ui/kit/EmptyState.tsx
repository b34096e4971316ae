import "./EmptyState.css";
import type { ComponentChildren } from "preact";
import type { State } from "../../domain/status/status.ts";
import { Cinder } from "./Cinder.tsx";
import { Prose } from "./Prose.tsx";

export interface EmptyStateProps {
  readonly pose: State;
  readonly title: string;
  /** What to do next. */
  readonly text: string;
  readonly children?: ComponentChildren;
}

/** Fills a view that has nothing to show. */
export function EmptyState({ pose, title, text, children }: EmptyStateProps) {
  return (
    <div class="empty-state">
      <Cinder pose={pose} size={72} />
      <h2>{title}</h2>
      <p>
        <Prose text={text} />
      </p>
      {children && <div class="empty-state-actions">{children}</div>}
    </div>
  );
}
