import { Check, Copy } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { describeFailure } from "../state/commands.ts";
import { desktop } from "../state/desktop.ts";
import { showToast } from "../state/toasts.ts";
import { t } from "../state/translate.ts";
import { Button } from "./Button.tsx";

const TICK_MS = 1500;

export function CopyButton({ label, text }: { readonly label: string; readonly text: string }) {
  const [isCopied, setCopied] = useState(false);

  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), TICK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy(): Promise<void> {
    try {
      await desktop.writeClipboard(text);
      setCopied(true);
    } catch (failure) {
      showToast({ tone: "error", message: describeFailure(failure) });
    }
  }

  return <Button label={isCopied ? t("Copied") : label} icon={isCopied ? Check : Copy} onClick={copy} />;
}
