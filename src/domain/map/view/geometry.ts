import { clamp } from "../../number/clamp.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect extends Point, Size {}

/** A point is multiplied by `scale`, then moved by `x` and `y`. */
export interface Frame extends Point {
  readonly scale: number;
}

export const ORIGIN: Point = { x: 0, y: 0 };

export function placePoint(point: Point, frame: Frame): Point {
  return { x: frame.x + point.x * frame.scale, y: frame.y + point.y * frame.scale };
}

export function placeRect(rect: Rect, frame: Frame): Rect {
  return { ...placePoint(rect, frame), width: rect.width * frame.scale, height: rect.height * frame.scale };
}

export function centreOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function grow(rect: Rect, by: number): Rect {
  return { x: rect.x - by, y: rect.y - by, width: rect.width + 2 * by, height: rect.height + 2 * by };
}

export function overlaps(left: Rect, right: Rect): boolean {
  const sharesColumns = left.x <= right.x + right.width && right.x <= left.x + left.width;
  return sharesColumns && left.y <= right.y + right.height && right.y <= left.y + left.height;
}

export function sharedArea(left: Rect, right: Rect): number {
  const width = Math.min(left.x + left.width, right.x + right.width) - Math.max(left.x, right.x);
  const height = Math.min(left.y + left.height, right.y + right.height) - Math.max(left.y, right.y);
  return Math.max(0, width) * Math.max(0, height);
}

export function contains(rect: Rect, point: Point): boolean {
  return overlaps(rect, { ...point, width: 0, height: 0 });
}

export function encloses(outer: Rect, inner: Rect): boolean {
  return cornersOf(inner).every((corner) => contains(outer, corner));
}

export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y: y + height },
  ];
}

export function boundsOf(points: ReadonlyArray<Point>): Rect {
  let { x: left, y: top } = points[0] ?? ORIGIN;
  let [right, bottom] = [left, top];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** The frame that centres `content` in `room`, as large as fits and at most `largest`. */
export function fitInto(content: Rect, room: Rect, largest: number): Frame {
  const scale = Math.min(largest, room.width / content.width, room.height / content.height);
  const [from, to] = [centreOf(content), centreOf(room)];
  return { x: to.x - from.x * scale, y: to.y - from.y * scale, scale };
}

export function segmentsOf(points: ReadonlyArray<Point>): Array<readonly [Point, Point]> {
  return points.slice(1).map((point, index) => [points[index] as Point, point]);
}

/** A right-angled line that ends inside `rect`, cut where it first meets it. */
export function endAt(points: ReadonlyArray<Point>, rect: Rect): ReadonlyArray<Point> {
  const index = segmentsOf(points).findIndex((segment) => overlaps(boundsOf(segment), rect));
  const outside = points[index];
  if (outside === undefined) {
    return points;
  }
  const edge = {
    x: clamp(outside.x, rect.x, rect.x + rect.width),
    y: clamp(outside.y, rect.y, rect.y + rect.height),
  };
  return [...points.slice(0, index + 1), edge];
}
