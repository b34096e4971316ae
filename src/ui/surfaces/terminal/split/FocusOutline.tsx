import { useLayoutEffect, useRef } from "preact/hooks";
import type { Spring } from "../../../kit/spring.ts";
import { useSpring } from "../../../kit/useSpring.ts";

export interface FocusOutlineProps {
  readonly from: number;
  readonly to: number;
  /** False while it must keep to a divider that is being dragged. */
  readonly glides: boolean;
}

/** About a pixel of a wide window. */
const PRECISION = 0.0006;

/** Its sides are elements of their own, so that it changes length by `transform` and no line gets thicker. */
export function FocusOutline({ from, to, glides }: FocusOutlineProps) {
  const element = useRef<HTMLDivElement>(null);
  const isPlaced = useRef(false);
  const drawAs = (name: string) => (style: CSSStyleDeclaration, edge: number) =>
    style.setProperty(name, String(edge));
  const start = useSpring(element, drawAs("--from"), { precision: PRECISION });
  const end = useSpring(element, drawAs("--to"), { precision: PRECISION });

  useLayoutEffect(() => {
    const move = (spring: Spring, edge: number) =>
      glides && isPlaced.current ? spring.to(edge) : spring.jump(edge);
    move(start, from);
    move(end, to);
    isPlaced.current = true;
  }, [from, to]);

  return (
    <div ref={element} class="focus-outline">
      <div class="focus-outline-rails" />
      <div class="focus-outline-start" />
      <div class="focus-outline-end" />
    </div>
  );
}
