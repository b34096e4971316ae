/** The caret as a comet: a head that springs to the cursor, and a softer tail that follows the head. */
import { advanceSpring, hasArrived, type Motion, restingAt, type Tuning } from "./spring.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

interface Body {
  readonly x: Motion;
  readonly y: Motion;
}

export interface Comet {
  readonly head: Body;
  readonly tail: Body;
  readonly isMoving: boolean;
}

export interface CometTuning {
  readonly head: Tuning;
  /** Null for no trail. */
  readonly tail: Tuning | null;
}

/** In pixels, along each axis. It is what keeps the canvas small. */
export const LONGEST_TRAIL = 144;

const HEAD_PRECISION = 0.3;
/** The trail has faded to nothing at its end, so its last pixels do not show. */
const TAIL_PRECISION = 2;
/** The tail's height and width, as a share of the head's. */
const TAPER = 0.4;
/** Pixels a second. With the default spring, the head sinks about 5 px. */
const DIP_SPEED = 380;

export function cometAt({ x, y }: Point): Comet {
  const body = { x: restingAt(x), y: restingAt(y) };
  return { head: body, tail: body, isMoving: false };
}

export function placeOf(body: Body): Point {
  return { x: body.x.value, y: body.y.value };
}

function advanceBody(body: Body, target: Point, tuning: Tuning, seconds: number): Body {
  return {
    x: advanceSpring(body.x, target.x, tuning, seconds),
    y: advanceSpring(body.y, target.y, tuning, seconds),
  };
}

function isNear(body: Body, target: Point, tuning: Tuning, precision: number): boolean {
  return hasArrived(body.x, target.x, tuning, precision) && hasArrived(body.y, target.y, tuning, precision);
}

function keptInReach(tail: Body, head: Point): Body {
  const length = Math.hypot(tail.x.value - head.x, tail.y.value - head.y);
  if (length <= LONGEST_TRAIL) {
    return tail;
  }
  const share = LONGEST_TRAIL / length;
  return {
    x: { ...tail.x, value: head.x + (tail.x.value - head.x) * share },
    y: { ...tail.y, value: head.y + (tail.y.value - head.y) * share },
  };
}

export function advanceComet(comet: Comet, target: Point, tuning: CometTuning, seconds: number): Comet {
  const head = advanceBody(comet.head, target, tuning.head, seconds);
  const place = placeOf(head);
  const tail = tuning.tail ? keptInReach(advanceBody(comet.tail, place, tuning.tail, seconds), place) : head;

  const isHeadThere = isNear(head, target, tuning.head, HEAD_PRECISION);
  const isTailThere = tuning.tail === null || isNear(tail, target, tuning.tail, TAIL_PRECISION);
  return isHeadThere && isTailThere ? cometAt(target) : { head, tail, isMoving: true };
}

export function dipped(comet: Comet): Comet {
  const y = { ...comet.head.y, velocity: Math.max(comet.head.y.velocity, DIP_SPEED) };
  return { ...comet, head: { ...comet.head, y }, isMoving: true };
}

function cornersOf({ x, y, width, height }: Box): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** One side of the convex hull of points that are in order, without its last point. */
function halfHull(points: ReadonlyArray<Point>): Point[] {
  const hull: Point[] = [];
  const isOnTheWay = (next: Point) => {
    const [from, via] = hull.slice(-2) as [Point, Point];
    return (via.x - from.x) * (next.y - from.y) <= (via.y - from.y) * (next.x - from.x);
  };

  for (const point of points) {
    while (hull.length >= 2 && isOnTheWay(point)) {
      hull.pop();
    }
    hull.push(point);
  }
  return hull.slice(0, -1);
}

/** The shape between the head and a smaller copy of it that lags by `lag`. */
export function trailOutline(head: Box, lag: Point): Point[] {
  const inset = (1 - TAPER) / 2;
  const tail = {
    x: head.x + lag.x + head.width * inset,
    y: head.y + lag.y + head.height * inset,
    width: head.width * TAPER,
    height: head.height * TAPER,
  };
  const corners = [...cornersOf(head), ...cornersOf(tail)];
  corners.sort((left, right) => left.x - right.x || left.y - right.y);
  return [...halfHull(corners), ...halfHull(corners.toReversed())];
}
