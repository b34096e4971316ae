import "./CardBriefs.css";
import { useComputed, useSignal } from "@preact/signals";
import { Hourglass, RotateCw, TriangleAlert, X } from "lucide-preact";
import { briefReasons } from "../../../domain/delivery/reasons.ts";
import type { Receipt } from "../../../domain/delivery/receipt.ts";
import type { Card } from "../../../domain/session/session.ts";
import { Button } from "../../kit/Button.tsx";
import { Popover } from "../../kit/Popover.tsx";
import { outstandingBriefs } from "../../state/briefs.ts";
import { t, tReceived } from "../../state/translate.ts";

function BriefView({ receipt }: { readonly receipt: Receipt }) {
  const { id, preview, stranded } = receipt;
  const Icon = stranded ? TriangleAlert : Hourglass;
  const reason = stranded
    ? t("Not delivered. {reason}", { reason: tReceived(receipt.reason) })
    : tReceived(receipt.reason);

  return (
    <div class="brief" data-brief={id} data-stranded={stranded}>
      <Icon size={12} aria-hidden="true" />
      <span class="brief-preview truncate" title={preview}>
        {preview}
      </span>
      {stranded && (
        <Button
          label={t("Send this brief again")}
          icon={RotateCw}
          command="brief resend"
          input={{ brief: id }}
        />
      )}
      <Button
        label={stranded ? t("Dismiss this brief") : t("Cancel this brief")}
        icon={X}
        command="brief cancel"
        input={{ brief: id }}
      />
      <span class="brief-reason">{reason}</span>
    </div>
  );
}

function AllBriefs({ card, receipts }: { readonly card: Card; readonly receipts: ReadonlyArray<Receipt> }) {
  const anchor = useSignal<HTMLElement | null>(null);
  const close = () => {
    anchor.value = null;
  };

  return (
    <>
      <Button
        class="briefs-more"
        label={t("{count} more", { count: receipts.length - 1 })}
        command="briefs"
        input={{ session: card.id }}
        aria-haspopup="dialog"
        aria-expanded={anchor.value !== null}
        onClick={({ currentTarget }) => {
          anchor.value = anchor.value ? null : currentTarget;
        }}
      />
      {anchor.value && (
        <Popover anchor={anchor.value} label={t("Briefs for {name}", { name: card.name })} onClose={close}>
          <div class="briefs-list">
            {receipts.map((receipt) => (
              <BriefView key={receipt.id} receipt={receipt} />
            ))}
          </div>
        </Popover>
      )}
    </>
  );
}

/** The first of a session's briefs that wait or were never delivered, and the way to the others. */
export function CardBriefs({ card }: { readonly card: Card }) {
  // One that is being typed will be gone in a moment, and the card should not jump for it.
  const isShown = ({ session, reason }: Receipt) => session === card.id && reason !== briefReasons.typing;
  const hasAny = useComputed(() => outstandingBriefs.value.some(isShown)).value;
  const receipts = hasAny ? outstandingBriefs.value.filter(isShown) : [];
  const [first, second] = receipts;

  return first === undefined ? null : (
    <div class="card-briefs">
      <BriefView key={first.id} receipt={first} />
      {second && <AllBriefs card={card} receipts={receipts} />}
    </div>
  );
}
