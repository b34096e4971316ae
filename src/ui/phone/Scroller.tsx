import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { keepSteady } from "../pages/overview/steady.ts";

/** An answer in it that has just moved takes no tap. */
export function Scroller({ children }: { readonly children: ComponentChildren }) {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => keepSteady(scroller.current as HTMLElement, content.current as HTMLElement), []);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div ref={scroller} class="phone-scroller" tabIndex={0}>
      <div ref={content}>{children}</div>
    </div>
  );
}
