import "./Orb.css";
import { Check, SkipForward, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { English } from "../../../domain/language/catalog.ts";
import { clamp } from "../../../domain/number/clamp.ts";
import { Button } from "../../kit/Button.tsx";
import { useEntrance, useSpring } from "../../kit/useSpring.ts";
import { isMotionOn } from "../../state/motion.ts";
import { t } from "../../state/translate.ts";
import { type Hearing, hearing, loudness, type Phase, phase } from "../../state/voice.ts";

const PHASES: Readonly<Record<Phase, English>> = {
  starting: "Opening the microphone…",
  listening: "Listening…",
  transcribing: "Writing it down…",
  thinking: "The orchestrator is working…",
  speaking: "Speaking…",
};

/** The orb is at rest at the first, and at its fullest at the second. The ear, too, hears in decibels. */
const QUIET_DECIBELS = -50;
const LOUD_DECIBELS = -12;

function fullness(level: number): number {
  const share = (20 * Math.log10(level) - QUIET_DECIBELS) / (LOUD_DECIBELS - QUIET_DECIBELS);
  return clamp(share, 0, 1);
}

function Glow() {
  const halo = useRef<HTMLSpanElement>(null);
  const spring = useSpring(
    halo,
    (style, full) => {
      style.opacity = String(0.15 + full * 0.4);
      style.transform = `scale(${isMotionOn.peek() ? 1 + full * 1.1 : 1.6})`;
    },
    { stiffness: 900, damping: 0.7, precision: 0.02 },
  );
  useLayoutEffect(
    () => loudness.subscribe((level) => spring.to(phase.peek() === "listening" ? fullness(level) : 0)),
    [],
  );

  return (
    <span class="orb" aria-hidden="true">
      <span ref={halo} class="orb-halo" />
    </span>
  );
}

/** Esc would otherwise go on to the terminal, and stop the agent. Voice mode lasts too long to take it. */
function cancelOnEscape({ purpose, cancel }: Pick<Hearing, "purpose" | "cancel">): () => void {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape" && purpose === "dictation") {
      event.preventDefault();
      event.stopImmediatePropagation();
      cancel();
    }
  }
  window.addEventListener("keydown", onKeyDown, { capture: true });
  return () => window.removeEventListener("keydown", onKeyDown, { capture: true });
}

function Pill({ heard }: { readonly heard: Hearing }) {
  const element = useRef<HTMLElement>(null);
  const isTalk = heard.purpose === "talk";
  useEntrance(element, -8);
  // In the top layer, it shows over a dialog too.
  useLayoutEffect(() => element.current?.showPopover(), []);
  useLayoutEffect(() => cancelOnEscape({ purpose: heard.purpose, cancel: () => heard.cancel() }), [heard]);

  return (
    <aside ref={element} popover="manual" class="voice-pill" data-phase={phase.value} aria-label={t("Voice")}>
      <Glow />
      <span role="status">{t(PHASES[phase.value])}</span>
      {phase.value === "listening" && !isTalk && (
        <Button label={t("Finish dictating")} icon={Check} command="dictate" />
      )}
      {phase.value === "speaking" && (
        <Button label={t("Stop reading this reply")} icon={SkipForward} command="dictate" />
      )}
      {isTalk ? (
        <Button label={t("End voice mode")} icon={X} command="voice" />
      ) : (
        <Button
          label={t("Throw the recording away")}
          icon={X}
          command="dictate"
          input={{ state: "cancel" }}
        />
      )}
    </aside>
  );
}

/** Shows for as long as the microphone is open. */
export function Orb() {
  return hearing.value && <Pill heard={hearing.value} />;
}
