/**
 * Draws the scene. It covers the window and a margin, so a pan only slides that picture until the margin
 * runs out. What it costs depends on what is in view, and not on the size of the map.
 */
import { computed, effect, signal } from "@preact/signals";
import { h, render, type VNode } from "preact";
import type { Part } from "../../../../domain/map/model.ts";
import { between, type Detail, detailOf, opensAtZoom } from "../../../../domain/map/view/detail.ts";
import type { SceneElement } from "../../../../domain/map/view/draw/element.ts";
import { paintsFor } from "../../../../domain/map/view/draw/paints.ts";
import { drawScene } from "../../../../domain/map/view/draw/scene.ts";
import { boundsOf, cornersOf, grow } from "../../../../domain/map/view/geometry.ts";
import type { MapLayout } from "../../../../domain/map/view/layout/layOut.ts";
import { onDevicePixel } from "../../../kit/onDevicePixel.ts";
import { createSpring } from "../../../kit/spring.ts";
import { isMotionOn } from "../../../state/motion.ts";
import { theme } from "../../../state/settings.ts";
import { t } from "../../../state/translate.ts";
import { authorNames } from "../authors.ts";
import { marks } from "../data.ts";
import { spotlight } from "../reading.ts";
import { camera, flyTo, isFitted, jumpTo, toLayout, wholeMap, windowSize } from "./camera.ts";
import { laidOut } from "./layouts.ts";

const MARGIN = 320;
/** An edit older than this does not start to pulse. The pulse's own length is in canvas.css. */
const PULSE_MILLISECONDS = 8000;

export const paints = computed(() => paintsFor(theme.value, [...authorNames.value.keys()]));

/** The camera that the picture was drawn for. */
const drawnAt = signal(camera.peek());

const region = computed(() => {
  const corners = cornersOf(grow({ x: 0, y: 0, ...windowSize.value }, MARGIN));
  return boundsOf(corners.map((corner) => toLayout(corner, drawnAt.value)));
});

/** While an update settles, the layout that it comes from. */
const settling = signal<{ readonly from: MapLayout; readonly share: number } | null>(null);

const movingLayout = computed(() => {
  const layout = laidOut.value?.layout;
  return layout && settling.value ? between(settling.value.from, layout, settling.value.share) : layout;
});

export const detail = computed((): Detail<Part> | null => {
  const opens = opensAtZoom(drawnAt.value.scale, windowSize.value);
  const layout = movingLayout.value;
  return layout && laidOut.value ? detailOf(layout, laidOut.value.atlas.tree, opens, region.value) : null;
});

export function toVNode(node: SceneElement | string): VNode | string {
  return typeof node === "string" ? node : h(node.tag, node.attributes, ...node.children.map(toVNode));
}

function picture(): VNode | null {
  const [shown, layout] = [laidOut.value, movingLayout.value];
  if (shown === null || layout === undefined || detail.value === null || marks.value === null) {
    return null;
  }
  const scene = drawScene({
    ...shown,
    layout,
    detail: detail.value,
    camera: drawnAt.value,
    region: region.value,
    paints: paints.value,
    spotlight: spotlight.value,
    marks: marks.value,
    pulsesSince: isMotionOn.value ? Date.now() - PULSE_MILLISECONDS : Number.POSITIVE_INFINITY,
    lineOpacity: (settling.value?.share ?? 1) ** 4,
    nameOfAuthor: (id) => authorNames.value.get(id) ?? "",
    translate: t,
  });

  const { x, y, width, height } = grow({ x: 0, y: 0, ...windowSize.value }, MARGIN);
  const viewBox = `${x} ${y} ${width} ${height}`;
  return h(
    "svg",
    { width, height, viewBox, style: { left: `${x}px`, top: `${y}px` } },
    toVNode(scene),
  ) as VNode;
}

function followCamera(layer: HTMLElement): () => void {
  return effect(() => {
    const now = camera.value;
    const drawn = drawnAt.peek();
    const [x, y] = [now.x - drawn.x, now.y - drawn.y];
    const canSlide = now.scale === drawn.scale && Math.max(Math.abs(x), Math.abs(y)) < MARGIN;
    layer.style.transform = canSlide ? `translate(${onDevicePixel(x)}px, ${onDevicePixel(y)}px)` : "";
    drawnAt.value = canSlide ? drawn : now;
  });
}

function keepFitted(): () => void {
  let size: unknown;
  return effect(() => {
    const whole = wholeMap.value;
    if (whole !== null && isFitted.peek() && JSON.stringify(whole) !== JSON.stringify(camera.peek())) {
      (size === windowSize.peek() ? flyTo : jumpTo)(whole);
    }
    size = whole && windowSize.peek();
  });
}

function hasMoved(before: MapLayout, after: MapLayout): boolean {
  return [...after.boxes].some(([id, { x, y, width }]) => {
    const old = before.boxes.get(id);
    return old?.x !== x || old.y !== y || old.width !== width;
  });
}

function settleUpdates(): () => void {
  let last = laidOut.peek();
  let from: MapLayout | undefined;
  const spring = createSpring(
    (share) => {
      settling.value = from && share < 1 ? { from, share } : null;
    },
    { stiffness: 160 },
  );

  const stop = laidOut.subscribe((next) => {
    if (last?.isWhole && next && hasMoved(last.layout, next.layout)) {
      from = last.layout;
      spring.jump(0);
      spring.to(1);
    }
    last = next;
  });
  return () => {
    stop();
    spring.jump(1);
  };
}

export function paintOn(layer: HTMLElement): () => void {
  const stops = [keepFitted(), settleUpdates(), followCamera(layer), effect(() => render(picture(), layer))];
  return () => {
    for (const stop of stops) {
      stop();
    }
  };
}
