import { signal } from "@preact/signals";
import { findTab, MACHINES_TAB, settingEntries, settingsTabs } from "../../../domain/config/tabs.ts";
import { openPage } from "../../state/pages.ts";

export const entries = settingEntries();
export const tabs = [...settingsTabs(entries), MACHINES_TAB];

export const openTabId = signal("theme");
export const query = signal("");

export function showTab(id: string): void {
  openTabId.value = id;
  query.value = "";
}

/** A word that names no tab is searched for. */
export function openSettings(word = ""): void {
  const tab = findTab(tabs, word);
  if (tab) {
    showTab(tab.id);
  } else {
    query.value = word;
  }
  openPage("settings");
}
