import "./motion.css";
import { areEffectsShed } from "../../../state/motion.ts";
import { settings, theme } from "../../../state/settings.ts";

/** Neither moves, so they are painted once. */
export function ScreenEffects() {
  const { scanlines, vignette } = settings.value.effects;
  if (!(scanlines || vignette) || areEffectsShed.value) {
    return null;
  }
  return (
    <div
      class="screen-effects"
      data-dark={theme.value.dark}
      data-scanlines={scanlines}
      data-vignette={vignette}
    />
  );
}
