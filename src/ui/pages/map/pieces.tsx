/** Small things that the callouts and the panes share. */
import type { ComponentChildren } from "preact";
import type { Part } from "../../../domain/map/model.ts";
import type { SourceStatus } from "../../../domain/map/source.ts";
import { iconOf } from "../../../domain/map/view/draw/shapes.ts";
import { tintOf } from "../../../domain/map/view/draw/stage.ts";
import { Prose } from "../../kit/Prose.tsx";
import { t } from "../../state/translate.ts";
import { goToPart } from "./actions.ts";
import { paints, toVNode } from "./canvas/painter.ts";
import { subject } from "./data.ts";

const ICON = 16;
const HEALTH_WORDS = { ok: "healthy", degraded: "degraded", down: "down", unknown: "not known" } as const;

export function KindIcon({ part }: { readonly part: Part }) {
  const atlas = subject.value?.atlas;
  const ink = atlas ? tintOf(part, { paints: paints.value, atlas }).ink : "currentColor";
  return (
    <svg width={ICON} height={ICON} aria-hidden="true">
      {toVNode(iconOf(part.kind, 0, ICON / 2, ICON, ink))}
    </svg>
  );
}

/** A row that leads to a part. */
export function PartRow({ id, note }: { readonly id: string; readonly note?: string | undefined }) {
  const part = subject.value?.atlas.tree.get(id);
  if (part === undefined) {
    return null;
  }
  return (
    <button type="button" class="map-row" onClick={() => goToPart(id)}>
      <KindIcon part={part} />
      <span class="truncate">{part.name}</span>
      {note && <span class="map-row-note map-quiet truncate">{note}</span>}
    </button>
  );
}

interface SectionProps {
  readonly title: string;
  /** With none, there is no section. */
  readonly rows: ReadonlyArray<ComponentChildren>;
  readonly most?: number;
}

export function Section({ title, rows, most = 50 }: SectionProps) {
  if (rows.length === 0) {
    return null;
  }
  return (
    <div class="map-section">
      <h4>{title}</h4>
      <ul>
        {rows.slice(0, most).map((row, index) => (
          <li key={index}>{row}</li>
        ))}
        {rows.length > most && (
          <li class="map-quiet">{t("and {count} more", { count: rows.length - most })}</li>
        )}
      </ul>
    </div>
  );
}

export function SourceHealth({ source }: { readonly source: SourceStatus }) {
  const { health, detail, error } = source;
  return (
    <p class="map-health" data-health={health}>
      <span class="map-dot" />
      <span>
        <strong>{t(HEALTH_WORDS[health])}</strong> <Prose text={error ?? detail} />
      </span>
    </p>
  );
}
