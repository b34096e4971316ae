import "./Cinder.css";
import type { ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { State } from "../../domain/status/status.ts";
import { useSpring } from "./useSpring.ts";

const SHORT_FLAME =
  "M15.5 6c.8 4.4 8 7.2 8 14.8a8.5 8.5 0 0 1-17 0c0-3 1.1-5.3 2.9-7.1.3 1.2.9 2 1.7 2.5C11 12 12.6 8.4 15.5 6Z";
const COAL = "M5 25.5c0-5.2 4.4-9.5 10.5-9.5S27 20 27 25.5c0 2.6-2 4-5 4H10c-3 0-5-1.4-5-4Z";

function TallFlame() {
  return (
    <>
      <path
        class="cinder-flame"
        d="M17.5 1c.2 3.6 2.3 6 4.2 8.6.6-.6 1-1.4 1.2-2.4 1.9 3.2 2.6 8.2 2.6 12.8a9.5 9.5 0 0 1-19 0c0-4 1.3-7.2 3.5-9.6.3 1.5.9 2.5 1.9 3.1C11.6 8.3 13.7 3.8 17.5 1Z"
      />
      <path class="cinder-core" d="M16.4 13c1.4 2.8 5.9 4.6 5.9 9a6.3 6 0 0 1-12.6 0c0-4 4.6-5.6 6.7-9Z" />
      <path class="cinder-eyes" d="M13.4 20.8v1.4m5.2-1.4v1.4" />
      <path class="cinder-line" d="M15 25h2" />
    </>
  );
}

function SleepingCoal() {
  return (
    <>
      <path class="cinder-coal" d={COAL} />
      <path
        class="cinder-flame"
        d="M5.3 27.2c5 1 16.4 1 21.4 0-.7 1.5-2.4 2.3-4.7 2.3H10c-2.3 0-4-.8-4.7-2.3Z"
      />
      <path class="cinder-glow" d="M10.3 22.6q1.7 1.8 3.4 0m4.6 0q1.7 1.8 3.4 0" />
      <path class="cinder-smoke" d="M19 9.5h3l-3 3.5h3M24.5 3.5h4l-4 4.5h4" />
    </>
  );
}

function HandUp() {
  return (
    <>
      <path class="cinder-arm" d="M22 22q5.2-1.5 5.2-10" />
      <circle class="cinder-flame" cx="27.2" cy="9.5" r="2.8" />
      <path class="cinder-flame" d={SHORT_FLAME} />
      <ellipse class="cinder-core" cx="15" cy="22.2" rx="5.9" ry="5.4" />
      <path class="cinder-eyes" d="M12.5 20v1.4m5-1.4v1.4" />
      <circle class="cinder-mouth" cx="15" cy="24.7" r="1.15" />
    </>
  );
}

function Wave() {
  return (
    <>
      <path class="cinder-arm" d="M22 23q4-.5 5.5-4.5" />
      <circle class="cinder-flame" cx="28" cy="17" r="2.4" />
      <path class="cinder-smoke" d="M25.3 12.2q1.5-1 3.2-.7M26 8.8q2.5-1 4.8.4" />
      <path class="cinder-flame" d={SHORT_FLAME} />
      <ellipse class="cinder-core" cx="15" cy="22.2" rx="5.9" ry="5.4" />
      <path class="cinder-line" d="M11.2 21.4q1.2-2 2.4 0m2.8 0q1.2-2 2.4 0M13 23.8q2 2.2 4 0" />
    </>
  );
}

function GutteringWisp() {
  return (
    <>
      <path class="cinder-smoke" d="M21.5 9.5c2.8-1.6-1.4-3.6 1.6-6" />
      <path
        class="cinder-flame"
        d="M20.5 11.5c-1.3 3.7 3.3 6 3.3 10.7a7.8 7.3 0 0 1-15.6 0c0-5.7 6.3-6.3 7.3-9.2.7.4 1.1 1 1.2 1.7 1-1.7 2.2-2.7 3.8-3.2Z"
      />
      <ellipse class="cinder-core" cx="16" cy="23.2" rx="5.7" ry="4.7" />
      <path class="cinder-line" d="m12.2 20.8 2 1.1-2 1.1m7.6-2.2-2 1.1 2 1.1M14.6 25.9q1.4-1.3 2.8 0" />
    </>
  );
}

function ColdCoal() {
  return (
    <>
      <path class="cinder-coal" d={COAL} />
      <path class="cinder-ash" d="M10.5 23.5h3m5 0h3" />
      <path class="cinder-smoke" d="M16 12.5c2.8-2-2.4-4 .6-7" />
    </>
  );
}

const POSES: Readonly<Record<State, ComponentType>> = {
  working: TallFlame,
  idle: SleepingCoal,
  question: HandUp,
  done: Wave,
  error: GutteringWisp,
  exited: ColdCoal,
};

/** With many agents at work, those scrolled out of sight would keep the window drawing all the time. */
function isInWindow(element: Element | null): boolean {
  const box = element?.getBoundingClientRect();
  return box !== undefined && box.bottom > 0 && box.top < window.innerHeight;
}

/** The sprite of an agent. It springs into each new pose and then holds still, so it costs no frames. */
export function Cinder({ pose, size = 32 }: { readonly pose: State; readonly size?: number }) {
  const element = useRef<SVGSVGElement>(null);
  const lastPose = useRef(pose);
  const squash = useSpring(
    element,
    (style, amount) => {
      style.transform = amount === 0 ? "" : `scale(${1 + amount * 0.6}, ${1 - amount})`;
      // On a layer of its own, it moves without its card being painted again.
      style.willChange = amount === 0 ? "" : "transform";
    },
    { stiffness: 420, damping: 0.4 },
  );

  useLayoutEffect(() => {
    if (lastPose.current !== pose && isInWindow(element.current)) {
      squash.jump(0.3);
      squash.to(0);
    }
    lastPose.current = pose;
  }, [pose]);

  const Pose = POSES[pose];
  return (
    <svg
      ref={element}
      class="cinder"
      data-pose={pose}
      width={size}
      height={size}
      viewBox="0 0 32 32"
      aria-hidden="true"
    >
      <Pose />
    </svg>
  );
}
