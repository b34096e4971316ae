import type { RefObject } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { createSpring, type Spring, type SpringOptions } from "./spring.ts";

/** A spring that styles one element, for as long as the component lives. `draw` is read once. */
export function useSpring(
  element: RefObject<ElementCSSInlineStyle | null>,
  draw: (style: CSSStyleDeclaration, value: number) => void,
  options?: SpringOptions,
): Spring {
  const spring = useMemo(
    () => createSpring((value) => element.current && draw(element.current.style, value), options),
    [],
  );
  useLayoutEffect(() => spring.stop, []);
  return spring;
}

/** Fades an element in when it first appears, from `rise` pixels below. */
export function useEntrance(element: RefObject<HTMLElement | null>, rise = 4): void {
  const spring = useSpring(element, (style, away) => {
    style.opacity = away === 0 ? "" : String(1 - away);
    style.transform = away === 0 ? "" : `translateY(${away * rise}px)`;
  });
  useLayoutEffect(() => {
    spring.jump(1);
    spring.to(0);
  }, []);
}
