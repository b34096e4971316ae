import "./list.css";
import { MapIcon, Plus, Trash2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MapSummary } from "../../../../domain/map/status.ts";
import { Button } from "../../../kit/Button.tsx";
import { EmptyState } from "../../../kit/EmptyState.tsx";
import { useLasting } from "../../../kit/useLasting.ts";
import { agoWords, countWords } from "../../../kit/words.ts";
import { runCommand } from "../../../state/commands.ts";
import { shownMapId } from "../../../state/map.ts";
import { showToast } from "../../../state/toasts.ts";
import { t } from "../../../state/translate.ts";
import { maps, watchMaps } from "../data.ts";
import { Failure } from "../Failure.tsx";
import { progressWords } from "../words.ts";
import { NewMap } from "./NewMap.tsx";

const SLOW_MILLISECONDS = 400;

async function remove({ id, name }: MapSummary): Promise<void> {
  if (await runCommand("map delete", { name: id })) {
    const action = { label: t("Undo"), run: () => void runCommand("map restore", { name: id }) };
    showToast({ tone: "info", message: t("Deleted the map of {name}.", { name }), action });
  }
}

function factsOf({ parts, connections, pending, changedAt, progress }: MapSummary): string {
  const facts = [
    countWords(parts, "1 part", "{count} parts"),
    countWords(connections, "1 connection", "{count} connections"),
    pending > 0 && countWords(pending, "1 commit pending", "{count} commits pending"),
    progress ? progressWords(progress) : t("changed {when}", { when: agoWords(changedAt) }),
  ];
  return facts.filter(Boolean).join(" · ");
}

function MapRow({ map }: { readonly map: MapSummary }) {
  const { id, name, about, unseen, progress, failure, damage } = map;
  return (
    <li class="map-card" data-map={id}>
      <MapIcon size={20} strokeWidth={1.5} aria-hidden="true" />
      <div>
        <button
          type="button"
          class="map-card-name"
          onClick={() => {
            shownMapId.value = id;
          }}
        >
          <span class="truncate">{name}</span>
          {unseen > 0 && (
            <span class="map-tag" data-tone="gold">
              {t("{count} new", { count: unseen })}
            </span>
          )}
        </button>
        <p class="map-muted truncate">{about}</p>
        {damage === null && <p class="map-quiet">{factsOf(map)}</p>}
        <Failure text={damage ?? failure ?? undefined} />
      </div>
      {progress && <Button label={t("Cancel")} tone="plain" command="map cancel" input={{ name: id }} />}
      <Button
        label={t("Delete {name}", { name })}
        icon={Trash2}
        command="map delete"
        input={{ name: id }}
        onClick={() => remove(map)}
      />
    </li>
  );
}

export function MapList() {
  const element = useRef<HTMLDivElement>(null);
  const [isMaking, setMaking] = useState(false);
  const isSlow = useLasting(maps.value === null, SLOW_MILLISECONDS);
  useEffect(watchMaps, []);
  useLayoutEffect(() => {
    const list = element.current;
    (list?.querySelector<HTMLElement>(".map-card-name") ?? list?.querySelector("button") ?? list)?.focus();
  }, [maps.value?.length]);

  const newButton = (
    <Button label={t("New map")} icon={Plus} tone="primary" command="map new" onClick={() => setMaking(true)}>
      {t("New map")}
    </Button>
  );
  const pitch = t(
    "A map shows a project's parts and how they connect, stays true while agents change it, and shows where they are working.",
  );

  return (
    <div ref={element} class="map-list" tabIndex={-1}>
      {isSlow && <EmptyState pose="idle" title={t("Loading…")} text="" />}
      {maps.value?.length === 0 && (
        <EmptyState pose="idle" title={t("No maps yet")} text={pitch}>
          {newButton}
        </EmptyState>
      )}
      {maps.value !== null && maps.value.length > 0 && (
        <div class="map-list-column">
          <div class="map-list-head">
            <h2>{t("Maps")}</h2>
            {newButton}
          </div>
          <ul>
            {maps.value.map((map) => (
              <MapRow key={map.id} map={map} />
            ))}
          </ul>
        </div>
      )}
      {isMaking && <NewMap onClose={() => setMaking(false)} />}
    </div>
  );
}
