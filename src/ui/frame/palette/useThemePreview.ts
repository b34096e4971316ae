import { useLayoutEffect } from "preact/hooks";
import type { Theme } from "../../../domain/theme/theme.ts";
import { sideOf } from "../../../domain/theme/themeFor.ts";
import { config } from "../../state/settings.ts";

/** Tints this window alone. Nothing is saved, and settings that arrive from the host meanwhile win. */
export function useThemePreview(theme: Theme | undefined): void {
  useLayoutEffect(() => {
    if (theme === undefined) {
      return;
    }
    const real = config.peek();
    const mode = sideOf(theme);
    const settings = { ...real.settings, theme: { ...real.settings.theme, mode, [mode]: theme.name } };
    const preview = { ...real, settings };
    config.value = preview;

    return () => {
      if (config.peek() === preview) {
        config.value = real;
      }
    };
  }, [theme?.name]);
}
