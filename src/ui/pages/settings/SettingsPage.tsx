import "./SettingsPage.css";
import { Search } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { labelFor, MACHINES_TAB, type SettingEntry, searchSettings } from "../../../domain/config/tabs.ts";
import { themesLike } from "../../../domain/theme/catalog.ts";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { hasMaterial } from "../../state/backdrop.ts";
import { welcome } from "../../state/host.ts";
import { closePage } from "../../state/pages.ts";
import { settings } from "../../state/settings.ts";
import { shortPath } from "../../state/shortPath.ts";
import { t, tReceived } from "../../state/translate.ts";
import { DeviceList } from "./DeviceList.tsx";
import { FontSample } from "./FontSample.tsx";
import { MachineList } from "./MachineList.tsx";
import { PREVIEWED_GROUPS, Preview } from "./Preview.tsx";
import { SettingRow } from "./SettingRow.tsx";
import { entries, openTabId, query, showTab, tabs } from "./state.ts";
import { ThemeBrowser, ThemeGrid } from "./ThemeGrid.tsx";

const TAB_STEPS = new Map([
  ["ArrowRight", 1],
  ["ArrowLeft", -1],
]);

function Tabs() {
  function stepTab(event: KeyboardEvent, index: number): void {
    const step = TAB_STEPS.get(event.key);
    const next = step === undefined ? undefined : tabs.at((index + step) % tabs.length);
    if (next) {
      showTab(next.id);
      document.getElementById(`settings-tab-${next.id}`)?.focus();
    }
  }

  return (
    <div role="tablist" class="settings-tabs" aria-label={t("Groups of settings")}>
      {tabs.map(({ id }, index) => (
        <button
          key={id}
          id={`settings-tab-${id}`}
          type="button"
          role="tab"
          aria-selected={id === openTabId.value && query.value.trim() === ""}
          tabIndex={id === openTabId.value ? 0 : -1}
          onClick={() => showTab(id)}
          onKeyDown={(event) => stepTab(event, index)}
        >
          {tReceived(labelFor(id))}
        </button>
      ))}
    </div>
  );
}

function Groups({
  shown,
  alwaysTitled,
}: {
  readonly shown: ReadonlyArray<SettingEntry>;
  readonly alwaysTitled?: boolean;
}) {
  // A setting outside any group stays with the group before it.
  const groups: SettingEntry[][] = [];
  for (const entry of shown) {
    const last = groups.at(-1);
    if (last && (last[0]?.group === entry.group || (entry.path.length === 1 && !alwaysTitled))) {
      last.push(entry);
    } else {
      groups.push([entry]);
    }
  }

  return groups.map((group) => (
    <section key={group[0]?.key} class="settings-group">
      {(alwaysTitled || groups.length > 1) && <h2>{tReceived(labelFor(group[0]?.group ?? ""))}</h2>}
      {group.map((entry) => (
        <SettingRow key={entry.key} entry={entry} />
      ))}
    </section>
  ));
}

function shownEntries(text: string): ReadonlyArray<SettingEntry> {
  if (text !== "") {
    return searchSettings(entries, text, tReceived);
  }
  return tabs.find((tab) => tab.id === openTabId.value)?.entries ?? [];
}

function OpenTab() {
  const id = openTabId.value;
  const shown = shownEntries("");
  const lacksMaterial = !hasMaterial.value && settings.value.window.material !== "none";

  if (id === MACHINES_TAB.id) {
    return <MachineList />;
  }
  if (id === "theme") {
    // The grid is the control for these.
    const inGrid = ["theme.night", "theme.day", "themes"];
    return (
      <>
        <Groups shown={shown.filter(({ key }) => !inGrid.includes(key))} />
        <ThemeBrowser />
      </>
    );
  }
  return (
    <>
      {id === "font" && <FontSample />}
      {id === "window" && lacksMaterial && (
        <p class="settings-aside">
          {t("This window stays opaque. A material needs Ember's own window, on Windows 11 or macOS.")}
        </p>
      )}
      <Groups shown={shown} />
      {id === "labs" && <DeviceList />}
    </>
  );
}

function Results({ text }: { readonly text: string }) {
  const found = shownEntries(text);
  const themes = themesLike(settings.value.themes, text);
  if (found.length === 0 && themes.length === 0) {
    const advice = t("Try fewer words, or a key such as `font.size`.");
    return <EmptyState pose="idle" title={t("No setting matches")} text={advice} />;
  }
  return (
    <>
      <Groups shown={found} alwaysTitled />
      <ThemeGrid themes={themes} />
    </>
  );
}

export function SettingsPage() {
  const search = useRef<HTMLInputElement>(null);
  const text = query.value.trim();
  const file = shortPath(welcome.value?.configFile ?? "");
  useLayoutEffect(() => search.current?.focus(), []);

  function leaveOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || event.isComposing) {
      return;
    }
    event.stopPropagation();
    if (query.value === "") {
      closePage();
    } else {
      query.value = "";
      search.current?.focus();
    }
  }

  return (
    <section class="settings" aria-label={t("Settings")} tabIndex={-1} onKeyDown={leaveOnEscape}>
      <div class="settings-head">
        <label class="field search-field">
          <Search size={16} strokeWidth={1.75} aria-hidden="true" />
          <input
            ref={search}
            type="search"
            aria-label={t("Search settings")}
            placeholder={t("Search settings")}
            spellcheck={false}
            value={query.value}
            onInput={({ currentTarget }) => {
              query.value = currentTarget.value;
            }}
          />
        </label>
        <Tabs />
        {shownEntries(text).some(({ group }) => PREVIEWED_GROUPS.includes(group)) && <Preview />}
      </div>
      <div
        key={text === "" ? openTabId.value : ""}
        role="tabpanel"
        class="settings-body"
        aria-label={text === "" ? tReceived(labelFor(openTabId.value)) : t("Search results")}
      >
        {text === "" ? <OpenTab /> : <Results text={text} />}
        <p class="setting-note settings-file" hidden={text === "" && openTabId.value === MACHINES_TAB.id}>
          <Prose text={t("Changes are saved to `{file}`, which you can also edit.", { file })} />
        </p>
      </div>
    </section>
  );
}
