import "./callout.css";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import {
  boundsOf,
  centreOf,
  cornersOf,
  distance,
  grow,
  ORIGIN,
  type Point,
  placeRect,
  type Rect,
  type Size,
  sharedArea,
} from "../../../../domain/map/view/geometry.ts";
import { clamp } from "../../../../domain/number/clamp.ts";
import { t } from "../../../state/translate.ts";
import { camera, windowSize } from "../canvas/camera.ts";
import { laidOut } from "../canvas/layouts.ts";
import { detail } from "../canvas/painter.ts";
import { subject } from "../data.ts";
import { face, selected, spotlight, type Target } from "../reading.ts";
import { LinkCallout } from "./LinkCallout.tsx";
import { PartCallout } from "./PartCallout.tsx";

const GAP = 16;
const MARGIN = 8;
/** In hidden pixels of a neighbour: the cost of hiding one of the part itself, and of standing one further off. */
const ANCHOR_WEIGHT = 4;
const DISTANCE_WEIGHT = 10;

/** On the canvas. A part that is inside a shut container is where that container is. */
function anchorOf(target: Target): Rect | undefined {
  if (target.kind === "link") {
    return placeRect(boundsOf([target.at]), camera.value);
  }
  const boxes = detail.value?.boxes;
  const shown = boxes?.get(laidOut.value?.atlas.tree.nearestIn(target.id, boxes) ?? "");
  return shown && placeRect(shown.box, camera.value);
}

function inWindow({ x, y, width, height }: Rect): Rect {
  const window = windowSize.value;
  const within = (value: number, most: number) => Math.round(clamp(value, MARGIN, most - MARGIN));
  return { x: within(x, window.width - width), y: within(y, window.height - height), width, height };
}

/** From the anchor to the nearest place that hides little of what is lit. */
function chooseOffset(anchor: Rect, size: Size): Point {
  const lit = [...(detail.peek()?.boxes.values() ?? [])]
    .filter(({ part, isOpen }) => !isOpen && spotlight.peek()?.parts.has(part.id))
    .map(({ box }) => grow(placeRect(box, camera.peek()), GAP));
  const all = boundsOf([anchor, ...lit].flatMap(cornersOf));
  const columns = [anchor, all].flatMap(({ x, width }) => [x + width + GAP, x - GAP - size.width]);
  const rows = [anchor.y - MARGIN, anchor.y + anchor.height + GAP, anchor.y - GAP - size.height];
  const places = [...columns, anchor.x].flatMap((x) => rows.map((y) => inWindow({ x, y, ...size })));

  function costOf(place: Rect): number {
    const hidden = lit.reduce((sum, box) => sum + sharedArea(place, box), 0);
    const away = distance(centreOf(place), centreOf(anchor));
    return hidden + ANCHOR_WEIGHT * sharedArea(place, anchor) + DISTANCE_WEIGHT * away;
  }
  const [best = anchor] = places.sort((left, right) => costOf(left) - costOf(right));
  return { x: best.x - anchor.x, y: best.y - anchor.y };
}

function Floating({ target, label }: { readonly target: Target; readonly label: string }) {
  const element = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    const callout = element.current as HTMLElement;
    let chosen = { occasion: "", offset: ORIGIN };

    function follow(): void {
      const anchor = anchorOf(target);
      if (anchor === undefined) {
        return;
      }
      // A pan carries it along. Only a zoom or a change of size finds it a new place.
      const size = { width: callout.offsetWidth, height: callout.offsetHeight };
      const occasion = JSON.stringify([size, windowSize.value, camera.value.scale, face.value]);
      if (occasion !== chosen.occasion) {
        chosen = { occasion, offset: chooseOffset(anchor, size) };
      }
      const { x, y } = inWindow({ x: anchor.x + chosen.offset.x, y: anchor.y + chosen.offset.y, ...size });
      callout.style.translate = `${x}px ${y}px`;
    }
    const resizes = new ResizeObserver(follow);
    resizes.observe(callout);
    const stop = effect(follow);
    return () => {
      resizes.disconnect();
      stop();
    };
  }, [target]);

  useLayoutEffect(() => {
    (element.current?.querySelector("textarea") ?? element.current)?.focus({ preventScroll: true });
  }, [target, face.value]);

  return (
    <section ref={element} class="map-callout" aria-label={label} tabIndex={-1}>
      {target.kind === "part" ? (
        <PartCallout key={target.id} id={target.id} />
      ) : (
        <LinkCallout ids={target.ids} />
      )}
    </section>
  );
}

/** The facts of what is selected, beside it. */
export function Callout() {
  const target = selected.value;
  const label = target?.kind === "part" ? subject.value?.atlas.tree.get(target.id)?.name : t("Connection");
  return target && label ? <Floating target={target} label={label} /> : null;
}
