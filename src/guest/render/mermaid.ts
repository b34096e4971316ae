// Mermaid itself: loaded when the first diagram needs it, and given the theme.
import type { Mermaid } from "mermaid";
import { GUEST_PREFIX } from "../../domain/host/routes.ts";
import { type Look, SERIES_COUNT } from "../../domain/panel/look.ts";
import { mix } from "../../domain/theme/contrast.ts";

/** How many slices, sections or branches Mermaid has colours for. */
const SCALE_STEPS = 12;

let loading: Promise<Mermaid> | undefined;
let drawn = 0;

function loadMermaid(): Promise<Mermaid> {
  loading ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = `${GUEST_PREFIX}mermaid.js`;
    script.onload = () => resolve(Reflect.get(window, "mermaid") as Mermaid);
    script.onerror = () => reject(new Error("Mermaid did not load. Reload the window."));
    document.head.append(script);
  });
  return loading;
}

function themeVariables({ dark, variables }: Look) {
  const colour = (name: string) => variables[name] ?? "#808080";
  const [background, text, raised] = [colour("background"), colour("text"), colour("raised")];
  const series = Array.from({ length: SCALE_STEPS }, (_, index) =>
    colour(`series-${(index % SERIES_COUNT) + 1}`),
  );
  const scales = series.flatMap((own, index) => [
    [`pie${index + 1}`, index < SERIES_COUNT ? own : mix(own, text, 0.4)],
    [`git${index}`, own],
    [`gitBranchLabel${index}`, background],
    [`cScale${index}`, mix(background, own, 0.3)],
    [`cScaleLabel${index}`, text],
  ]);

  return {
    ...Object.fromEntries(scales),
    darkMode: dark,
    background,
    fontSize: "13px",
    textColor: text,
    lineColor: colour("text-faint"),
    primaryColor: mix(background, colour("accent"), 0.12),
    primaryBorderColor: mix(background, colour("accent"), 0.65),
    primaryTextColor: text,
    secondaryColor: colour("selected"),
    secondaryTextColor: text,
    tertiaryColor: raised,
    tertiaryBorderColor: colour("border"),
    tertiaryTextColor: text,
    edgeLabelBackground: background,
    noteBkgColor: colour("selected"),
    noteBorderColor: colour("border"),
    noteTextColor: text,
    pieOpacity: "1",
    pieStrokeColor: background,
    pieOuterStrokeColor: background,
    pieSectionTextColor: background,
    xyChart: { plotColorPalette: series.slice(0, SERIES_COUNT).join(",") },
  };
}

export interface Drawing {
  readonly svg: string;
  readonly width: number;
  readonly height: number;
}

export async function drawDiagram(source: string, look: Look): Promise<Drawing> {
  const mermaid = await loadMermaid();
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    theme: "base",
    fontFamily: look.variables.font,
    themeVariables: themeVariables(look),
    // The panel is narrow, and a drawing that is shrunk to fit it soon cannot be read.
    flowchart: { nodeSpacing: 28, rankSpacing: 36, minNodeWidth: 64 },
    sequence: { width: 96, height: 40, actorMargin: 32 },
    xyChart: { width: 520, height: 360 },
  });
  return mermaid.render(`diagram-${drawn++}`, source);
}
