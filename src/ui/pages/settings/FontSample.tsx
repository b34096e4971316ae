import "./fonts.css";
import { withContrast } from "../../../domain/theme/contrast.ts";
import { fontStack } from "../../../domain/window/fontStack.ts";
import { settings, theme } from "../../state/settings.ts";
import { t } from "../../state/translate.ts";

/** A font's own line height, in ems, is about this. The setting multiplies it. */
const NATURAL_HEIGHT = 1.25;

/** The page covers the terminal, so this stands in for it while a font is chosen. */
export function FontSample() {
  const { font } = settings.value;
  const { ansi, background, foreground, dark } = theme.value;
  const slot = (index: number) => ({
    color: withContrast(ansi[index] ?? foreground, [background], dark ? "#ffffff" : "#000000"),
  });
  const style = {
    fontFamily: fontStack(font.family),
    fontSize: `${font.size}px`,
    fontWeight: font.weight,
    lineHeight: font.lineHeight * NATURAL_HEIGHT,
    fontVariantLigatures: font.ligatures ? "normal" : "none",
  };

  return (
    <div class="font-sample" role="img" aria-label={t("A sample of the terminal's font")} style={style}>
      <div translate={false}>
        <span style={slot(4)}>~/shop</span> <span style={slot(2)}>$</span> git diff --stat
      </div>
      <div translate={false}>
        <span style={slot(5)}>const</span> due = (item) {"=>"} item.total !== <span style={slot(3)}>0</span>
      </div>
      <div>{"0Oo 1lI| 5S 8B rn m {[()]} -> <= >= ::"}</div>
    </div>
  );
}
