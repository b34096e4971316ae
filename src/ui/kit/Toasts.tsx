import "./Toasts.css";
import { CircleAlert, Info, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { dismissToast, type Toast, toasts } from "../state/toasts.ts";
import { t, tReceived } from "../state/translate.ts";
import { Button } from "./Button.tsx";
import { Prose } from "./Prose.tsx";
import { useEntrance } from "./useSpring.ts";

const BRIEF_MS = 4000;
const LASTING_MS = 12_000;

function ToastView({ toast }: { readonly toast: Toast }) {
  const { tone, message, detail, action } = toast;
  const element = useRef<HTMLDivElement>(null);
  const [isHeld, setHeld] = useState(false);
  const Icon = tone === "error" ? CircleAlert : Info;
  useEntrance(element, -12);

  useEffect(() => {
    if (!isHeld) {
      const timer = setTimeout(() => dismissToast(toast), tone === "error" || action ? LASTING_MS : BRIEF_MS);
      return () => clearTimeout(timer);
    }
  }, [toast, isHeld]);

  function act(): void {
    dismissToast(toast);
    action?.run();
  }

  return (
    <div
      ref={element}
      class="toast"
      data-tone={tone}
      data-detailed={Boolean(detail)}
      role={tone === "error" ? "alert" : "status"}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      <Icon size={16} aria-hidden="true" />
      <p>
        <Prose text={message} />
        {detail && <span class="toast-detail">{tReceived(detail)}</span>}
      </p>
      {action && <Button label={action.label} tone="plain" onClick={act} />}
      <Button label={t("Dismiss")} icon={X} onClick={() => dismissToast(toast)} />
    </div>
  );
}

/** Draws what `showToast` was given, below its children. */
export function Toasts({ children }: { readonly children?: ComponentChildren }) {
  return (
    <div class="toasts">
      {children}
      {toasts.value.map((toast) => (
        <ToastView key={toast.message} toast={toast} />
      ))}
    </div>
  );
}
