import { ShieldAlert, WifiOff } from "lucide-preact";
import type { PanelDocument } from "../../../domain/panel/panel.ts";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { runCommand } from "../../state/commands.ts";
import { t } from "../../state/translate.ts";
import { blockedHosts, hasTriedToLeave, isStopped, reloads } from "./state.ts";

/** What containment has stopped the document from doing. */
export function Notices({ document }: { readonly document: PanelDocument }) {
  if (hasTriedToLeave.value || isStopped.value) {
    const reload = <Button label={t("Reload")} tone="plain" onClick={() => reloads.value++} />;
    return (
      <Banner icon={ShieldAlert} tone="error" actions={reload}>
        {isStopped.value
          ? t("This page kept taking the keyboard, and was stopped.")
          : t("This page tried to go to another address, and was stopped.")}
      </Banner>
    );
  }
  if (document.mayUseNetwork || blockedHosts.value.length === 0) {
    return null;
  }

  const allow = () => void runCommand("panel allow", { document: document.id });
  return (
    <Banner icon={WifiOff} actions={<Button label={t("Allow")} tone="plain" onClick={allow} />}>
      {t("This document wants {hosts}. Allowing opens the whole network to it.", {
        hosts: blockedHosts.value.join(", "),
      })}
    </Banner>
  );
}
