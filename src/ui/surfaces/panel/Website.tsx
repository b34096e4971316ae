import { ArrowLeft, ArrowRight, ExternalLink, RotateCw } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { isLoopback } from "../../../domain/panel/address.ts";
import type { PanelDocument } from "../../../domain/panel/panel.ts";
import { Button, commandHint } from "../../kit/Button.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { useTooltip } from "../../kit/Tooltip.tsx";
import { runCommand } from "../../state/commands.ts";
import { desktop } from "../../state/desktop.ts";
import { t } from "../../state/translate.ts";
import { reloads } from "./state.ts";
import { siteState, WebView } from "./WebView.tsx";

/** A site keeps its own origin, which is never Ember's, since Ember's page cannot be framed. */
const SITE_SANDBOX = "allow-scripts allow-same-origin allow-forms";

const OUTSIDE = { action: "outside" } as const;

/** A browser tells nothing of where a frame has gone, so there the panel's own history is the way back. */
function NavigationBar({ url }: { readonly url: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string | null>(null);
  const { site } = desktop;
  const state = siteState.value;

  function go(event: Event): void {
    event.preventDefault();
    void runCommand("panel open", { url: typed ?? url });
  }

  return (
    <div class="panel-navigation">
      {site && (
        <>
          <Button
            label={t("Back")}
            icon={ArrowLeft}
            disabled={!state?.canGoBack}
            command="panel site"
            input={{ action: "back" }}
          />
          <Button
            label={t("Forward")}
            icon={ArrowRight}
            disabled={!state?.canGoForward}
            command="panel site"
            input={{ action: "forward" }}
          />
        </>
      )}
      <Button label={t("Reload")} icon={RotateCw} command="panel reload" />
      <form class="panel-field" onSubmit={go}>
        <input
          ref={field}
          aria-label={t("Address")}
          spellcheck={false}
          value={typed ?? url}
          onFocus={() => field.current?.select()}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onBlur={() => setTyped(null)}
        />
      </form>
      <Button label={t("Open outside")} icon={ExternalLink} command="panel site" input={OUTSIDE} />
    </div>
  );
}

function Held({ id, title }: PanelDocument) {
  const text = t("Nothing has been loaded. An address can carry information out, so read it first.");
  return (
    <div class="panel-document">
      <EmptyState pose="idle" title={t("The agent wants to show {host}", { host: title })} text={text}>
        <Button label={t("Load it")} tone="primary" command="panel allow" input={{ document: id }} />
      </EmptyState>
    </div>
  );
}

function SiteFrame({ url, title }: { readonly url: string; readonly title: string }) {
  const tooltip = useTooltip(commandHint(t("Open outside"), "panel site", OUTSIDE));
  const hint = isLoopback(new URL(url))
    ? t("Blank? Its server may be down, or refuse to be framed.")
    : t("Blank? Many sites refuse to be framed.");
  return (
    <>
      <div class="panel-document">
        <iframe
          key={reloads.value}
          class="panel-frame panel-site"
          title={title}
          sandbox={SITE_SANDBOX}
          data-scripted="true"
          src={url}
        />
      </div>
      <p class="panel-hint">
        <span>{hint}</span>
        <button {...tooltip} type="button" onClick={() => runCommand("panel site", OUTSIDE)}>
          {t("Open outside")}
        </button>
      </p>
    </>
  );
}

export function Website({ document, url }: { readonly document: PanelDocument; readonly url: string }) {
  const { site } = desktop;
  const view = site ? (
    <WebView site={site} id={document.id} url={url} />
  ) : (
    <SiteFrame url={url} title={document.title} />
  );
  return (
    <>
      <NavigationBar url={siteState.value?.url ?? url} />
      {document.mayUseNetwork ? view : <Held {...document} />}
    </>
  );
}
