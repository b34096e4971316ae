import "./canvas.css";
import { useComputed } from "@preact/signals";
import { MessageCircleQuestion, Pencil, Unplug, ZoomIn } from "lucide-preact";
import type { TargetedMouseEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SessionId } from "../../../../domain/session/session.ts";
import { Menu, type MenuItem } from "../../../kit/Menu.tsx";
import { type Anchor, pointAnchor } from "../../../kit/useAnchor.ts";
import { runCommand } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import { past, subject } from "../data.ts";
import {
  clearReading,
  cursor,
  type Face,
  hovered,
  select,
  selected,
  spotlight,
  type Target,
} from "../reading.ts";
import { enter, windowSize, zoomBy } from "./camera.ts";
import { currentPart, pressOnCanvas, showCursor } from "./keys.ts";
import { detail, paintOn } from "./painter.ts";
import { boxAt, listenForGestures, pointOf, targetAt } from "./pointing.ts";

type Pointing = TargetedMouseEvent<HTMLElement>;

export function focusCanvas(): void {
  document.querySelector<HTMLElement>(".map-canvas")?.focus();
}

function identityOf(target: Target | null): string | undefined {
  return target?.kind === "link" ? `link ${target.ids.join()}` : target?.id;
}

/** Whether it is the inside of an open container. */
function isGround(target: Target | null): boolean {
  return target?.kind === "part" && detail.peek()?.boxes.get(target.id)?.isOpen === true;
}

function hover(event: Pointing): void {
  const target = event.buttons === 0 ? targetAt(pointOf(event, event.currentTarget)) : null;
  // Fading the map for each container that the pointer crosses would flicker.
  const pointed = isGround(target) ? null : target;
  event.currentTarget.dataset.pointing = `${pointed !== null}`;
  event.currentTarget.dataset.usedBy = "pointer";
  if (identityOf(pointed) !== identityOf(hovered.peek())) {
    hovered.value = pointed;
  }
}

function choose(event: Pointing): void {
  const link = (event.target as Element).closest<SVGElement>("[data-session-link]")?.dataset.sessionLink;
  const target = targetAt(pointOf(event, event.currentTarget));
  if (link !== undefined) {
    void runCommand("focus", { session: link as SessionId });
  } else if (target === null || (isGround(target) && spotlight.peek() !== null)) {
    clearReading();
  } else {
    select(target);
  }
}

function enterAt(event: Pointing): void {
  const shown = boxAt(pointOf(event, event.currentTarget));
  if (shown === undefined) {
    zoomBy(2);
    return;
  }
  if (shown.box.form !== "leaf") {
    clearReading();
    focusCanvas();
  }
  enter(shown.part.id);
}

function menuFor(id: string): MenuItem[] {
  const open = (face: Face) => () => select({ kind: "part", id }, face);
  const isGone = subject.peek()?.ghosts.has(id) ?? true;
  const disabled = isGone || past.peek() !== null;
  return [
    { label: t("Ask about it…"), detail: "A", icon: MessageCircleQuestion, disabled, run: open("ask") },
    { label: t("Change it…"), detail: "C", icon: Pencil, disabled, run: open("change") },
    { label: t("What breaks without it?"), detail: "B", icon: Unplug, disabled: isGone, run: open("impact") },
    { label: t("Zoom to it"), icon: ZoomIn, run: () => enter(id) },
  ];
}

export function Canvas({ name }: { readonly name: string }) {
  const canvas = useRef<HTMLDivElement>(null);
  const layer = useRef<HTMLDivElement>(null);
  const [menu, setMenu] = useState<{ id: string; anchor: Anchor } | null>(null);
  const hasCursor = useComputed(() => cursor.value !== null || selected.value !== null).value;

  useLayoutEffect(() => {
    const element = canvas.current as HTMLElement;
    function measure(): void {
      const { clientWidth: width, clientHeight: height } = element;
      if (width !== windowSize.peek().width || height !== windowSize.peek().height) {
        windowSize.value = { width, height };
      }
    }
    measure();
    const resizes = new ResizeObserver(measure);
    resizes.observe(element);
    const stopGestures = listenForGestures(element);
    const stopPainting = paintOn(layer.current as HTMLElement);
    if (!element.closest(".map-view")?.querySelector("input:focus")) {
      element.focus();
    }

    return () => {
      resizes.disconnect();
      stopGestures();
      stopPainting();
      hovered.value = null;
    };
  }, []);

  function openMenu(event: Pointing): void {
    event.preventDefault();
    const isByKey = event.button !== 2 && !event.ctrlKey;
    const id = isByKey ? currentPart() : boxAt(pointOf(event, event.currentTarget))?.part.id;
    if (id) {
      const box = event.currentTarget.querySelector(`[data-part="${CSS.escape(id)}"]`);
      const { x, bottom } = (box ?? event.currentTarget).getBoundingClientRect();
      setMenu({ id, anchor: isByKey ? pointAnchor(x, bottom) : pointAnchor(event.clientX, event.clientY) });
    }
  }

  function press(event: KeyboardEvent): void {
    canvas.current?.removeAttribute("data-used-by");
    if (!event.ctrlKey && !event.metaKey && !event.altKey && pressOnCanvas(event)) {
      event.preventDefault();
    }
  }

  return (
    <>
      <div
        ref={canvas}
        class="map-canvas"
        data-has-cursor={hasCursor}
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard.
        tabIndex={0}
        aria-label={t("Map of {name}", { name })}
        aria-description={t(
          "Arrows move between parts, Enter goes in, Backspace goes out and Space gives the facts. Slash lists every part.",
        )}
        onMouseMove={hover}
        onMouseLeave={() => {
          hovered.value = null;
        }}
        onClick={choose}
        onDblClick={enterAt}
        onContextMenu={openMenu}
        onKeyDown={press}
        onKeyUp={({ key }) => key === "Tab" && showCursor()}
      >
        <div ref={layer} class="map-layer" aria-hidden="true" />
      </div>
      {menu && (
        <Menu
          anchor={menu.anchor}
          label={t("This part")}
          items={menuFor(menu.id)}
          onClose={() => setMenu(null)}
        />
      )}
    </>
  );
}
