import "./Rolling.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSpring } from "./useSpring.ts";

function RollingNumber({ digits, isStill }: { readonly digits: string; readonly isStill: boolean }) {
  const drum = useRef<HTMLSpanElement>(null);
  const last = useRef(digits);
  const turn = useSpring(
    drum,
    (style, rows) => {
      style.transform = rows === 0 ? "" : `translateY(${rows * 100}%)`;
      style.willChange = rows === 0 ? "" : "transform";
      if (rows === 0) {
        drum.current?.removeAttribute("data-last");
      }
    },
    { stiffness: 420, precision: 0.02 },
  );

  useLayoutEffect(() => {
    const direction = Math.sign(Number(digits) - Number(last.current));
    if (direction !== 0 && !isStill && drum.current) {
      drum.current.dataset.last = last.current;
      drum.current.dataset.rising = String(direction > 0);
      turn.jump(direction);
      turn.to(0);
    }
    last.current = digits;
  }, [digits]);

  return (
    <span class="rolling">
      <span ref={drum}>{digits}</span>
    </span>
  );
}

/** Text whose numbers roll when they change, up for more and down for fewer, unless `isStill`. */
export function Rolling({ text, isStill = false }: { readonly text: string; readonly isStill?: boolean }) {
  const parts = text.split(/(\d+)/);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 === 1 ? <RollingNumber key={index} digits={part} isStill={isStill} /> : part,
      )}
    </>
  );
}
