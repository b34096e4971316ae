/** The app's icon: the page's own flame, glowing on a tile. electron-builder makes each system's format. */
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { emberNight } from "../../src/domain/theme/houseThemes.ts";
import { projectRoot } from "../build/paths.ts";
import { image } from "./images.ts";

const SIZE = 1024;
/** A Mac's icons leave room around the tile. Those of Windows and Linux fill their square. */
const MARGINS = { full: 16, inset: 100 };

export function iconSvg(margin: number, roundness = 0.225): string {
  const flame = readFileSync(join(projectRoot, "src", "ui", "public", "icon.svg"), "utf8");
  const tile = SIZE - 2 * margin;
  const flameSize = tile * 0.72;
  const flameCorner = (SIZE - flameSize) / 2;
  const square = `x="${margin}" y="${margin}" width="${tile}" height="${tile}" rx="${tile * roundness}"`;
  const place = `x="${flameCorner}" y="${flameCorner}" width="${flameSize}" height="${flameSize}"`;

  return `<svg xmlns="http://www.w3.org/2000/svg" width="${SIZE}" height="${SIZE}">
    <radialGradient id="glow" cx="50%" cy="68%" r="58%">
      <stop offset="0" stop-color="#ff7a3d" stop-opacity="0.42"/>
      <stop offset="1" stop-color="#ff7a3d" stop-opacity="0"/>
    </radialGradient>
    <rect ${square} fill="${emberNight.background}"/>
    <rect ${square} fill="url(#glow)" stroke="#ffffff" stroke-opacity="0.1" stroke-width="6"/>
    ${flame.replace("<svg ", `<svg ${place} `)}
  </svg>`;
}

export async function writeIcons(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const [name, margin] of Object.entries(MARGINS)) {
    const drawing = Buffer.from(iconSvg(margin));
    await image(drawing)
      .png()
      .toFile(join(folder, `${name}.png`));
  }
}
