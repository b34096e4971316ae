import { BUNDLED_FAMILY, suggestedFamilies } from "../../../domain/fonts/suggested.ts";
import { callHost, describeFailure } from "../../state/commands.ts";

export interface FontChoice {
  readonly family: string;
  readonly kind: "monospace" | "missing" | "proportional";
}

export interface FontList {
  readonly fonts: ReadonlyArray<FontChoice>;
  /** Why the host could not list its fonts. The suggestions are there all the same. */
  readonly problem: string | null;
}

const KIND_ORDER: ReadonlyArray<FontChoice["kind"]> = ["monospace", "missing", "proportional"];
/** Measuring a font loads it, so the page gets a turn after this long. */
const TURN_MS = 12;

/** The page is asked, and not the host, since only the page knows what it can draw. */
function measure(context: CanvasRenderingContext2D, family: string): FontChoice["kind"] {
  const width = (text: string, fallback: string) => {
    context.font = `72px "${CSS.escape(family)}", ${fallback}`;
    return context.measureText(text).width;
  };
  // A font that is absent, or has no letters, leaves them to the fallback.
  if (width("imWl", "monospace") !== width("imWl", "serif")) {
    return "missing";
  }
  return Math.abs(width("i", "serif") - width("W", "serif")) < 0.5 ? "monospace" : "proportional";
}

export async function listFonts(): Promise<FontList> {
  const { families, problem } = await callHost("fonts", {}).then(
    (fonts) => ({ families: fonts.map(({ family }) => family), problem: null }),
    (failure) => ({ families: [], problem: describeFailure(failure) }),
  );

  const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  const fonts: FontChoice[] = [{ family: BUNDLED_FAMILY, kind: "monospace" }];
  let turnStart = performance.now();
  for (const family of new Set([...families, ...suggestedFamilies])) {
    const kind = measure(context, family);
    if (family !== BUNDLED_FAMILY && (kind !== "missing" || suggestedFamilies.includes(family))) {
      fonts.push({ family, kind });
    }
    if (performance.now() - turnStart > TURN_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      turnStart = performance.now();
    }
  }
  return { fonts: KIND_ORDER.flatMap((kind) => fonts.filter((font) => font.kind === kind)), problem };
}
