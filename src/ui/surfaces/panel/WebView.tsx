import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { visibleText } from "../../../domain/panel/chips.ts";
import type { SiteState, SiteView } from "../../../domain/panel/site.ts";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { desktop } from "../../state/desktop.ts";
import { t } from "../../state/translate.ts";
import { passedChords, replayKey } from "./keys.ts";
import { isPanelMoving, pointing } from "./state.ts";

export const siteState = signal<SiteState | null>(null);

desktop.site?.onEvent((event) => {
  if (event.kind === "state") {
    siteState.value = event.state;
  } else {
    replayKey(event.press, passedChords.peek());
  }
});

async function pointOnce(site: SiteView): Promise<void> {
  const pointed = await site.point().catch(() => null);
  if (pointing.peek() === "choosing") {
    pointing.value = pointed ? { where: visibleText(pointed.where), text: visibleText(pointed.text) } : "off";
  }
}

export interface WebViewProps {
  readonly site: SiteView;
  readonly id: string;
  readonly url: string;
}

/** Holds the place of Electron's own view, which is drawn over the page. */
export function WebView({ site, id, url }: WebViewProps) {
  const element = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const holder = element.current as HTMLDivElement;

    function place(): void {
      const { x, y, width, height } = holder.getBoundingClientRect();
      const isAway =
        isPanelMoving.value || siteState.value?.failure || document.querySelector("dialog[open]");
      site.place({
        document: id,
        url,
        bounds: isAway ? null : { x, y, width, height },
        chords: passedChords.value,
      });
    }

    function followPointing(): void {
      if (pointing.value === "choosing") {
        void pointOnce(site);
      } else if (pointing.value === "off") {
        site.act("stopPointing");
      }
    }

    const stops = [effect(place), effect(followPointing)];
    const sizes = new ResizeObserver(place);
    const dialogs = new MutationObserver(place);
    sizes.observe(holder);
    sizes.observe(document.body);
    dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });

    return () => {
      for (const stop of stops) {
        stop();
      }
      sizes.disconnect();
      dialogs.disconnect();
      site.place(null);
      siteState.value = null;
    };
  }, []);

  const failure = siteState.value?.failure;
  return (
    <div ref={element} class="panel-document">
      {failure && (
        <EmptyState
          pose="error"
          title={t("The site did not load")}
          text={t("`{failure}`. Check the address and that its server is running, then reload.", { failure })}
        />
      )}
    </div>
  );
}
