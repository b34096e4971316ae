import { readFileSync } from "node:fs";
import * as Schema from "effect/Schema";
import writeFileAtomic from "write-file-atomic";

const FORMAT_VERSION = 1;

const HexColor = Schema.String.check(Schema.isPattern(/^#[0-9a-fA-F]{6}$/));
export const Colors = Schema.Struct({ dark: Schema.Boolean, background: HexColor, foreground: HexColor });

const Bounds = Schema.Struct({ x: Schema.Int, y: Schema.Int, width: Schema.Int, height: Schema.Int });
type Bounds = typeof Bounds.Type;

/** The colours are kept so that the window has the theme's from its first frame, before the page loads. */
const WindowState = Schema.Struct({
  version: Schema.Literal(FORMAT_VERSION),
  bounds: Bounds,
  maximized: Schema.Boolean,
  colors: Colors,
});
type WindowState = typeof WindowState.Type;

export function readWindowState(file: string): WindowState | null {
  try {
    return Schema.decodeUnknownSync(Schema.fromJsonString(WindowState))(readFileSync(file, "utf8"));
  } catch {
    return null;
  }
}

function isFromNewerVersion(file: string): boolean {
  try {
    return JSON.parse(readFileSync(file, "utf8")).version > FORMAT_VERSION;
  } catch {
    return false;
  }
}

export function writeWindowState(file: string, state: Omit<WindowState, "version">): void {
  if (isFromNewerVersion(file)) {
    return;
  }
  try {
    writeFileAtomic.sync(file, JSON.stringify({ version: FORMAT_VERSION, ...state }));
  } catch (error) {
    // A full disk is no reason to keep a window from closing.
    console.error(`Could not save ${file}: ${String(error)}`);
  }
}

/** Enough of the title bar to drag the window by. */
const GRIP = { width: 100, height: 20 };

/** False for a window that was last on a monitor which has since been unplugged. */
export function isReachable(window: Bounds, workAreas: ReadonlyArray<Bounds>): boolean {
  return workAreas.some((area) => {
    const overlap = Math.min(window.x + window.width, area.x + area.width) - Math.max(window.x, area.x);
    const isTopInside = window.y >= area.y - GRIP.height && window.y + GRIP.height <= area.y + area.height;
    return overlap >= GRIP.width && isTopInside;
  });
}
