import {
  ChevronLeft,
  ClipboardCopy,
  Download,
  History,
  type LucideIcon,
  Play,
  Plug,
  RefreshCw,
  Route,
  Search,
  Share,
} from "lucide-preact";
import type { English } from "../../../domain/language/catalog.ts";
import type { MapModel } from "../../../domain/map/model.ts";
import type { MapPane } from "../../../domain/map/view/commands.ts";
import { Button } from "../../kit/Button.tsx";
import { Menu, type MenuItem } from "../../kit/Menu.tsx";
import { useMenu } from "../../kit/useMenu.ts";
import { countWords } from "../../kit/words.ts";
import { callHost, describeFailure, runCommand } from "../../state/commands.ts";
import { desktop } from "../../state/desktop.ts";
import { shownMapId } from "../../state/map.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";
import { model, past, status, subject, unseen } from "./data.ts";
import { pane, selected } from "./reading.ts";
import { progressWords } from "./words.ts";

export const PANES: Readonly<Record<MapPane, { title: English; icon: LucideIcon }>> = {
  parts: { title: "Parts", icon: Search },
  flows: { title: "Flows", icon: Route },
  changes: { title: "Changes", icon: History },
  sources: { title: "Sources", icon: Plug },
};

function exportsOf({ id: name }: MapModel): MenuItem[] {
  const which = past.value ? { name, at: past.value.version } : { name };
  const save = (more: object) => () => void runCommand("map save", { ...which, ...more });
  const part = subject.value?.living.tree.get(selected.value?.kind === "part" ? selected.value.id : null);

  async function copyMermaid(): Promise<void> {
    try {
      const { content } = await callHost("map export", { ...which, format: "mermaid" });
      await desktop.writeClipboard(content);
      showToast({ tone: "info", message: t("Copied as Mermaid.") });
    } catch (failure) {
      showToast({ tone: "error", message: describeFailure(failure) });
    }
  }

  const ofPart = part && {
    label: t("Save {name} as SVG", { name: part.name }),
    run: save({ part: part.id }),
  };
  return [
    { label: t("Save as SVG"), icon: Download, run: save({ format: "svg" }) },
    { label: t("Save as SVG, every part open"), icon: Download, run: save({ format: "svg", all: true }) },
    ...(ofPart ? [{ ...ofPart, icon: Download }] : []),
    { label: t("Save as Mermaid"), icon: Download, run: save({ format: "mermaid" }) },
    { label: t("Copy as Mermaid"), icon: ClipboardCopy, run: () => void copyMermaid() },
  ];
}

function ExportButton({ map }: { readonly map: MapModel }) {
  const { anchor, opener, closeMenu } = useMenu();
  return (
    <>
      <Button
        label={t("Export")}
        icon={Share}
        command="map export"
        input={{ name: map.id }}
        disabled={map.parts.length === 0}
        {...opener}
      />
      {anchor && (
        <Menu
          anchor={anchor}
          placement="bottom-end"
          label={t("Export")}
          items={exportsOf(map)}
          onClose={closeMenu}
        />
      )}
    </>
  );
}

function PaneButton({ name }: { readonly name: MapPane }) {
  const { title, icon } = PANES[name];
  const ailing = status.value?.sources.filter(({ error, health }) => error !== null || health === "down");
  const count = name === "sources" ? (ailing?.length ?? 0) : 0;
  return (
    <Button
      label={t(title)}
      icon={icon}
      command="map pane"
      input={{ pane: name }}
      aria-pressed={pane.value === name}
    >
      <span class="map-button-text">{t(title)}</span>
      {count > 0 && (
        <span class="map-tag" data-tone="danger">
          {count}
          <span class="visually-hidden">{t("with a problem")}</span>
        </span>
      )}
    </Button>
  );
}

function showList(): void {
  shownMapId.value = null;
}

export function Toolbar() {
  const map = model.value;
  const news = unseen.value.reduce((sum, { changes }) => sum + changes.length, 0);
  const progress = status.value?.progress;
  const pending = status.value?.pending.length ?? 0;

  return (
    <div class="map-toolbar">
      <Button label={t("All maps")} icon={ChevronLeft} command="map list" onClick={showList} />
      {map && (
        <>
          <h2 class="truncate">{map.name}</h2>
          <span class="map-toolbar-facts map-quiet truncate">
            {countWords(map.parts.length, "1 part", "{count} parts")}
            {pending > 0 && ` · ${countWords(pending, "1 commit pending", "{count} commits pending")}`}
            {progress?.agent === null && ` · ${progressWords(progress)}`}
          </span>
          {news > 0 && (
            <Button label={t("Replay what you missed")} icon={Play} command="map replay" class="map-news">
              {t("{count} new", { count: news })}
            </Button>
          )}
          {Object.keys(PANES).map((name) => (
            <PaneButton key={name} name={name as MapPane} />
          ))}
          <Button
            label={t("Refresh")}
            icon={RefreshCw}
            command="map refresh"
            input={{ name: map.id, background: true }}
            disabled={Boolean(progress)}
          />
          <ExportButton map={map} />
        </>
      )}
    </div>
  );
}
