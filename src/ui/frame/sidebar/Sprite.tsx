import { effect } from "@preact/signals";
import { Bell, Check, type LucideIcon, Power, Terminal, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Card, SessionId } from "../../../domain/session/session.ts";
import { Cinder } from "../../kit/Cinder.tsx";
import { createSpring, prefersReducedMotion } from "../../kit/spring.ts";
import { finishedCommand } from "../../state/blocks.ts";
import { isUnreachable } from "../../state/machines.ts";

const SHELL_ICONS = {
  idle: Terminal,
  working: Terminal,
  question: Bell,
  done: Check,
  error: X,
  exited: Power,
};

const HOP_PIXELS = 8;
const SHUDDER_PIXELS = 4;

/** Hops when one of the session's commands succeeds, and shudders when one fails. */
function reactToCommands(element: HTMLElement, session: SessionId): () => void {
  const move = (x: number, y: number) => {
    element.style.transform = x === 0 && y === 0 ? "" : `translate(${x}px, ${y}px)`;
  };
  // It leaves the ground as the spring falls from 1, and its overshoot makes a second, smaller hop.
  const hop = createSpring((value) => move(0, -HOP_PIXELS * Math.abs(4 * value * (1 - value))), {
    stiffness: 160,
    damping: 0.65,
  });
  const shudder = createSpring((value) => move(SHUDDER_PIXELS * value, 0), {
    stiffness: 3600,
    damping: 0.14,
    precision: 0.05,
  });

  const earlier = finishedCommand.peek();
  const stop = effect(() => {
    const command = finishedCommand.value;
    if (command !== earlier && command?.session === session && !prefersReducedMotion()) {
      const [moving, still] = command.failed ? [shudder, hop] : [hop, shudder];
      still.jump(0);
      moving.jump(1);
      moving.to(0);
    }
  });

  return () => {
    stop();
    hop.stop();
    shudder.stop();
  };
}

/** Cinder for an agent, and a small tile for a plain shell or for the `icon` of what covers the session. */
export function Sprite({ card, icon }: { readonly card: Card; readonly icon?: LucideIcon | undefined }) {
  const state = isUnreachable(card) ? "idle" : card.status.state;
  const Icon = icon ?? SHELL_ICONS[state];
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => reactToCommands(element.current as HTMLElement, card.id), [card.id]);

  return (
    <div ref={element} class="card-sprite">
      {card.agent && !icon ? (
        <Cinder pose={state} />
      ) : (
        <span class="shell-sprite">
          <Icon size={14} strokeWidth={2.25} aria-hidden="true" />
        </span>
      )}
    </div>
  );
}
