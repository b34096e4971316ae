import "./remote.css";
import { Server, ServerOff } from "lucide-preact";
import type { Card } from "../../../domain/session/session.ts";
import { isUnreachable } from "../../state/machines.ts";
import { t } from "../../state/translate.ts";

/** Ember draws it from the name that you gave the machine, so nothing that the machine sends can hide it. */
export function MachineLabel({ card }: { readonly card: Card }) {
  const Icon = isUnreachable(card) ? ServerOff : Server;
  return card.remote ? (
    <span class="machine-label">
      <Icon size={12} role="img" aria-label={t("On another machine:")} />
      <span class="truncate">{card.remote.machine}</span>
    </span>
  ) : null;
}
