import { clamp } from "../../../number/clamp.ts";
import type { ShownLine } from "../detail.ts";
import { distance, type Point, placePoint } from "../geometry.ts";
import { element, group, round, type SceneElement } from "./element.ts";
import { FADED, type Stage } from "./stage.ts";

const CORNER = 8;
const MOST_DRAWN_SINGLY = 1000;
const ARROW = { length: 7, halfWidth: 3.5 };

type Emphasis = "faded" | "plain" | "lit";

/** A line in the picture's pixels. */
export interface Stroke {
  readonly line: ShownLine;
  readonly points: ReadonlyArray<Point>;
  readonly emphasis: Emphasis;
  /** How large its corners, arrow and label are drawn. */
  readonly size: number;
}

export function strokeOf(line: ShownLine, { camera, spotlight }: Stage): Stroke {
  const carries = (ids: ReadonlySet<string>) => line.leg.connections.some(({ id }) => ids.has(id));
  let emphasis: Emphasis = "plain";
  if (spotlight && carries(spotlight.lit)) {
    emphasis = "lit";
  } else if (spotlight && !carries(spotlight.connections)) {
    emphasis = "faded";
  }

  const placed = line.points.map((point) => placePoint(point, camera));
  const points = placed.filter(
    (point, index) => index === 0 || distance(point, placed[index - 1] as Point) > 0.01,
  );
  return { line, points, emphasis, size: clamp(line.leg.scale * camera.scale, 0.7, 1.4) };
}

function towards(from: Point, to: Point, length: number): Point {
  const share = length / distance(from, to);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function written({ x, y }: Point): string {
  return `${round(x)} ${round(y)}`;
}

function roundedPath(points: ReadonlyArray<Point>, radius: number): string {
  const pieces = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (before === undefined || after === undefined) {
      return `${before === undefined ? "M" : "L"}${written(point)}`;
    }
    const reach = Math.min(radius, distance(before, point) / 2, distance(point, after) / 2);
    const [start, end] = [towards(point, before, reach), towards(point, after, reach)];
    return `L${written(start)}Q${written(point)} ${written(end)}`;
  });
  return pieces.join("");
}

function arrowAt(tip: Point, before: Point, size: number): string {
  const base = towards(tip, before, ARROW.length * size);
  const spread = ARROW.halfWidth / ARROW.length;
  const [across, down] = [(tip.y - base.y) * spread, (base.x - tip.x) * spread];
  const wings = [1, -1].map((side) => written({ x: base.x + side * across, y: base.y + side * down }));
  return `M${written(tip)}L${wings.join("L")}Z`;
}

function drawStroke(
  { line, points, emphasis, size }: Stroke,
  colour: string,
  { ghosts }: Stage,
): SceneElement {
  const isGhost = line.leg.connections.every(({ from, to }) => ghosts?.has(from) || ghosts?.has(to));
  const [before, tip] = points.slice(-2);
  return group({ key: line.leg.id }, [
    element("path", {
      d: roundedPath(points, CORNER * size),
      fill: "none",
      stroke: colour,
      "stroke-width": emphasis === "lit" ? 1.75 : 1.1,
      "stroke-dasharray": isGhost ? "2 4" : undefined,
    }),
    line.hasArrow && before && tip && element("path", { d: arrowAt(tip, before, size), fill: colour }),
  ]);
}

/** As one path, without corners or arrows. Thousands of elements would stall the page. */
function drawCrowd(strokes: ReadonlyArray<Stroke>, colour: string): SceneElement {
  const tracks = strokes.map(({ points }) => `M${points.map(written).join("L")}`);
  return element("path", { d: tracks.join(""), fill: "none", stroke: colour, "stroke-width": 0.5 });
}

/** Lines share their tracks, so those that matter are drawn last. */
export function drawLines(strokes: ReadonlyArray<Stroke>, stage: Stage): SceneElement {
  const layers = (["faded", "plain", "lit"] as const).map((emphasis) => {
    const own = strokes.filter((stroke) => stroke.emphasis === emphasis);
    const colour = emphasis === "lit" ? stage.paints["accent-text"] : stage.paints.line;
    const isCrowd = stage.region !== undefined && own.length > MOST_DRAWN_SINGLY;
    return group(
      { "data-lines": emphasis, opacity: emphasis === "faded" ? FADED : undefined },
      isCrowd ? [drawCrowd(own, colour)] : own.map((stroke) => drawStroke(stroke, colour, stage)),
    );
  });
  return group({ opacity: stage.lineOpacity }, layers);
}
