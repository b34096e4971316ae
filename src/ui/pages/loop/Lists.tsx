/** The PRDs with their criteria, and the attempts so far. */
import { ChevronDown, ChevronRight, FilePen } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { totalsOf } from "../../../domain/loop/present.ts";
import {
  type Choice,
  chosenRow,
  historyRows,
  prdRows,
  type Row,
  stageOf,
} from "../../../domain/loop/view/choice.ts";
import { formatCost } from "../../../domain/usage/format.ts";
import { ageWords } from "../../frame/sidebar/CardState.tsx";
import { Button } from "../../kit/Button.tsx";
import { locale, numberWords, t } from "../../state/translate.ts";
import { Mark, Written } from "./marks.tsx";
import { chosen, opened } from "./state.ts";

function RowContent({ row }: { readonly row: Row }) {
  if (row.kind === "criterion") {
    const { id, text, stage } = row.criterion;
    return (
      <>
        <Mark stage={stage} />
        <span class="loop-id">{id}</span>
        <span class="loop-words truncate" data-stage={stage}>
          <Written text={text} />
        </span>
      </>
    );
  }

  if (row.kind === "attempt") {
    const { sliceId, title, verdict, costUsd, completedAt } = row.attempt;
    const at = Date.parse(completedAt ?? "");
    return (
      <>
        <Mark stage={stageOf(verdict)} />
        <span class="loop-id">{sliceId}</span>
        <span class="loop-words truncate">
          <Written text={title} />
        </span>
        {costUsd !== null && <span class="loop-id">{formatCost(costUsd, locale.value)}</span>}
        {!Number.isNaN(at) && <span class="loop-id">{ageWords(at)}</span>}
      </>
    );
  }

  const { id, title, done, total, blockedBy } = row.prd;
  const Chevron = row.isOpen ? ChevronDown : ChevronRight;
  return (
    <>
      <Chevron size={14} aria-hidden="true" />
      <span class="loop-id truncate">{id}</span>
      <strong class="loop-words truncate">{title}</strong>
      {blockedBy !== null && <Mark stage="blocked" />}
      {total > 0 && (
        <span class="loop-bar" data-full={done === total}>
          <span class="loop-bar-done" style={{ transform: `scaleX(${done / total})` }} />
        </span>
      )}
      <span class="loop-id loop-count">
        {total > 0 ? `${numberWords(done)}/${numberWords(total)}` : t("no criteria")}
      </span>
    </>
  );
}

function press(row: Row): void {
  if (row.kind === "prd") {
    opened.value = new Map(opened.value).set(row.prd.id, !row.isOpen);
  } else {
    chosen.value = chosen.value === row.key ? null : row.key;
  }
}

/** The list is one stop for Tab, and the arrows move within it. */
function moveFocus(event: KeyboardEvent): void {
  const row = event.currentTarget as Element;
  const targets: Readonly<Record<string, Element | null | undefined>> = {
    ArrowDown: row.nextElementSibling,
    ArrowUp: row.previousElementSibling,
    Home: row.parentElement?.firstElementChild,
    End: row.parentElement?.lastElementChild,
  };
  const target = targets[event.key];
  if (target instanceof HTMLElement) {
    event.preventDefault();
    target.focus();
  }
}

interface ListProps {
  readonly title: string;
  readonly note: string;
  readonly rows: ReadonlyArray<Row>;
  readonly action?: ComponentChildren;
  readonly children?: ComponentChildren;
}

function List({ title, note, rows, action, children }: ListProps) {
  const stop = rows.find(({ key }) => key === chosen.value) ?? rows[0];
  return (
    <section class="loop-part" aria-label={title}>
      <h2>
        {title}
        <span>{note}</span>
        {action}
      </h2>
      <div class="loop-scroll">
        {rows.map((row) => (
          <button
            key={row.key}
            type="button"
            class="loop-row"
            data-kind={row.kind}
            tabIndex={row === stop ? 0 : -1}
            {...(row.kind === "prd"
              ? { "aria-expanded": row.isOpen }
              : { "aria-pressed": row.key === chosen.value })}
            onClick={() => press(row)}
            onKeyDown={moveFocus}
          >
            <RowContent row={row} />
          </button>
        ))}
        {rows.length === 0 && children}
      </div>
    </section>
  );
}

/** That of the chosen criterion, or else the one that the loop comes to next. */
function OpenPrd({ choice }: { readonly choice: Choice }) {
  const { root, prds, next } = choice.snapshot;
  const row = chosenRow(choice);
  const upcoming = prds.find(({ criteria }) => criteria.some(({ slice }) => next !== null && slice === next));
  const prd = row?.kind === "criterion" ? row.prd : (upcoming ?? prds.at(-1));
  return prd === undefined ? null : (
    <Button
      label={t("Open {file} in your editor", { file: prd.file })}
      icon={FilePen}
      command="edit"
      input={{ file: `${root}/${prd.file}` }}
    />
  );
}

export function Lists({ choice }: { readonly choice: Choice }) {
  const { costUsd } = choice.snapshot;
  return (
    <div class="loop-column loop-lists">
      <List
        title={t("PRDs")}
        note={t("{done} of {total} done", totalsOf(choice.snapshot))}
        rows={prdRows(choice)}
        action={<OpenPrd choice={choice} />}
      />
      <List
        title={t("History")}
        note={costUsd === null ? "" : t("{cost} in all", { cost: formatCost(costUsd, locale.value) })}
        rows={historyRows(choice)}
      >
        <p class="loop-hint">{t("No slice has been tried yet.")}</p>
      </List>
    </div>
  );
}
