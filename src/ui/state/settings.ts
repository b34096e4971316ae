import { computed, signal } from "@preact/signals";
import { type ConfigState, defaultSettings } from "../../domain/config/settings.ts";
import { themeFor } from "../../domain/theme/themeFor.ts";

export const config = signal<ConfigState>({ settings: defaultSettings, problem: null });

export const settings = computed(() => config.value.settings);

export const theme = computed(() => themeFor(settings.value));
