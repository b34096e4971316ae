import type { Card } from "../../domain/session/session.ts";
import { abbreviateHome } from "../../domain/window/cardText.ts";
import { MachineLabel } from "../frame/remote/MachineLabel.tsx";
import { CardState } from "../frame/sidebar/CardState.tsx";
import { Sprite } from "../frame/sidebar/Sprite.tsx";
import { isUnreachable } from "../state/machines.ts";
import { greeting } from "./connect.ts";

export function shownState(card: Card): string {
  return isUnreachable(card) ? "idle" : card.status.state;
}

export function CardHead({ card }: { readonly card: Card }) {
  return (
    <div class="phone-card-head">
      <Sprite card={card} />
      <strong class="truncate">{card.name}</strong>
      <CardState card={card} />
      <div class="phone-place">
        <MachineLabel card={card} />
        <span class="truncate">{abbreviateHome(card.cwd, greeting.value?.userHome ?? "")}</span>
      </div>
    </div>
  );
}
