import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../state/translate.ts";
import { EarlyField } from "./EarlyField.tsx";
import { EmptyState } from "./EmptyState.tsx";
import { SLOW_LOAD_MS, useLasting } from "./useLasting.ts";

const loaded = new WeakMap<object, unknown>();

interface LazyProps<Props> {
  /** The same function at each render, since the view is remembered by it. */
  readonly load: () => Promise<ComponentType<Props>>;
  readonly props: Props;
  /** The view calls `takeEarlyWords`, so what is typed while it loads is kept for it. */
  readonly takesWords?: boolean | undefined;
}

/** A view whose code is fetched when it is first shown. */
export function Lazy<Props extends object>({ load, props, takesWords }: LazyProps<Props>) {
  const View = loaded.get(load) as ComponentType<Props> | undefined;
  const [settled, setSettled] = useState<unknown>(null);
  const isSlow = useLasting(View === undefined, SLOW_LOAD_MS);

  useEffect(() => {
    if (View === undefined) {
      void load()
        .then((view) => loaded.set(load, view), console.error)
        .then(() => setSettled(() => load));
    }
  }, [load]);

  if (View !== undefined) {
    return <View {...props} />;
  }
  if (settled === load) {
    // A browser remembers a module that failed, so only a reload asks for it again.
    const text = t("The host was away or has been upgraded. Reload the window to try again.");
    return <EmptyState pose="error" title={t("This view did not load")} text={text} />;
  }
  return (
    <>
      {takesWords && <EarlyField />}
      {isSlow && <EmptyState pose="idle" title={t("Loading…")} text="" />}
    </>
  );
}
