import { useComputed } from "@preact/signals";
import { formatCost } from "../../../../domain/usage/format.ts";
import { Context } from "../../../frame/usage/UsageFact.tsx";
import { locale, t } from "../../../state/translate.ts";
import { usageBySession } from "../../../state/usage.ts";
import type { ChatModel } from "../ChatModel.ts";

/** How full the context is, and what the chat has cost. What its agent does not report is left out. */
export function Spent({ chat }: { readonly chat: ChatModel }) {
  const { context = null, costUsd = null } =
    useComputed(() => usageBySession.value.get(chat.session)).value ?? {};
  return (
    <>
      {context !== null && (
        <span class="chat-context">
          <span aria-hidden="true">{t("Context")}</span>
          <Context context={context} />
        </span>
      )}
      {costUsd !== null && (
        <span title={t("What this session has cost, as its agent reckons it")}>
          {formatCost(costUsd, locale.value)}
        </span>
      )}
    </>
  );
}
