import { Bell, Check, Power, Terminal, X } from "lucide-preact";
import type { Card } from "../../../domain/session/session.ts";
import { Cinder } from "../../kit/Cinder.tsx";

const SHELL_ICONS = {
  idle: Terminal,
  working: Terminal,
  question: Bell,
  done: Check,
  error: X,
  exited: Power,
};

/** Cinder for an agent, and a small tile for a plain shell. */
export function Sprite({ card }: { readonly card: Card }) {
  const { state } = card.status;
  const Icon = SHELL_ICONS[state];

  return (
    <div class="card-sprite">
      {card.agent ? (
        <Cinder pose={state} />
      ) : (
        <span class="shell-sprite">
          <Icon size={14} strokeWidth={2.25} aria-hidden="true" />
        </span>
      )}
    </div>
  );
}
