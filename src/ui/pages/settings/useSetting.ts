import { useSignal } from "@preact/signals";
import type * as Schema from "effect/Schema";
import { useRef } from "preact/hooks";
import { valueAt } from "../../../domain/config/paths.ts";
import { defaultSettings } from "../../../domain/config/settings.ts";
import type { SettingEntry } from "../../../domain/config/tabs.ts";
import { callHost, describeFailure } from "../../state/commands.ts";
import { settings } from "../../state/settings.ts";

/** One setting as a control sees it. The file is the only truth: a control shows nothing else for long. */
export interface Setting extends SettingEntry {
  readonly value: Schema.Json | undefined;
  /** What is on its way to the file, as `ember set` would take it. */
  readonly pending: string | null;
  readonly error: string | null;
  readonly isDefault: boolean;
  /** The ids of its label and of the text that describes it. */
  readonly labelId: string;
  readonly aboutId: string;
  set(typed: string): void;
  reset(): void;
}

/** Runs one write at a time. Of those that pile up behind it, as from a slider, only the last is made. */
export function useWrites() {
  const pending = useSignal<string | null>(null);
  const error = useSignal<string | null>(null);
  const queue = useRef({ isBusy: false, next: null as (() => Promise<unknown>) | null }).current;

  async function write(shown: string | null, request: () => Promise<unknown>): Promise<void> {
    pending.value = shown;
    queue.next = request;
    if (queue.isBusy) {
      return;
    }

    queue.isBusy = true;
    while (queue.next) {
      const next = queue.next;
      queue.next = null;
      error.value = await next().then(() => null, describeFailure);
    }
    queue.isBusy = false;
    pending.value = null;
  }

  return { pending: pending.value, error: error.value, write };
}

export function useSetting(entry: SettingEntry): Setting {
  const { pending, error, write } = useWrites();
  const value = valueAt(settings.value, entry.path);
  return {
    ...entry,
    value,
    pending,
    error,
    isDefault: JSON.stringify(value) === JSON.stringify(valueAt(defaultSettings, entry.path)),
    labelId: `setting-${entry.key}`,
    aboutId: `setting-${entry.key}-about`,
    set: (typed) => void write(typed, () => callHost("set", { path: entry.key, value: typed })),
    reset: () => void write(null, () => callHost("unset", { path: entry.key })),
  };
}

export interface ControlProps {
  readonly setting: Setting;
}

/** What a control shows of a setting that is a number, a word or a switch. */
export function shownText({ pending, value }: Setting): string {
  return pending ?? String(value);
}

export function labelling({ labelId, aboutId }: Setting) {
  return { "aria-labelledby": labelId, "aria-describedby": aboutId };
}
