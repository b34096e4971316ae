import type { CommandInput } from "../../../domain/commands/table.ts";
import { focusWelcome, isWelcomeShown } from "../../frame/welcome/state.ts";
import { callHost, type WindowCommands } from "../../state/commands.ts";
import { desktop } from "../../state/desktop.ts";
import { closePage, openPageId } from "../../state/pages.ts";
import { focusTerminal } from "../../state/panes.ts";
import { t } from "../../state/translate.ts";
import { inviteFrame } from "./frameFocus.ts";
import { isPanelOpen, pointing, proposal, reloads, shownDocument } from "./state.ts";
import { siteState } from "./WebView.tsx";

/** Where the keyboard goes in the panel: the first of these that there is. */
const STOPS = [
  ".panel-prompt :is(.panel-option, input)",
  ".panel-prompt button:enabled",
  ".panel-navigation input",
  ".panel-frame:not([inert])",
  ".panel button:enabled",
];

export function whyNoPointing(): string | undefined {
  const document = shownDocument.value;
  if (document?.format === "website") {
    const isPossible = desktop.site !== null && document.mayUseNetwork;
    return isPossible
      ? undefined
      : t("Pointing at a website needs the desktop app, and a site that is loaded.");
  }
  return document?.bytes ? undefined : t("The panel has nothing to point at. Run `ember visualize`.");
}

async function togglePointing(): Promise<void> {
  const objection = whyNoPointing();
  if (objection !== undefined) {
    throw new Error(objection);
  }
  closePage();
  proposal.value = null;
  pointing.value = pointing.peek() === "off" ? "choosing" : "off";
  if (pointing.peek() === "off") {
    focusTerminal();
  } else if (!isPanelOpen.peek()) {
    await callHost("panel go", { document: shownDocument.peek()?.id ?? "" });
  }
}

/** Under a page the panel is out of sight, so there the key always means "show". */
function togglePanel(input: { readonly session?: string }): Promise<unknown> {
  const isCovered = openPageId.peek() !== null;
  closePage();
  return callHost(isCovered ? "panel show" : "panel toggle", input);
}

/** The terminal keeps Tab for itself, so this is the keyboard's way in, and into the walk-through. */
function switchKeyboard(): void {
  if (document.activeElement?.closest(".panel, .welcome")) {
    focusTerminal();
    return;
  }
  if (isWelcomeShown.peek()) {
    focusWelcome();
    return;
  }
  if (!isPanelOpen.peek() || openPageId.peek() !== null) {
    throw new Error(t("The panel is hidden. Run `ember panel show` first."));
  }

  const first = STOPS.map((selector) => document.querySelector<HTMLElement>(selector)).find(Boolean);
  inviteFrame();
  first?.focus();
  if (first instanceof HTMLIFrameElement && first.contentWindow?.length) {
    first.contentWindow[0]?.focus();
  }
}

function reload(): void {
  if (shownDocument.peek()?.format === "website" && desktop.site) {
    desktop.site.act("reload");
  } else {
    reloads.value++;
  }
}

function actOnSite({ action }: CommandInput<"panel site">): void {
  const url = siteState.peek()?.url ?? shownDocument.peek()?.address;
  if (!url) {
    throw new Error(t("The panel shows no website. Run `ember panel open <url>` first."));
  }

  if (action === "outside") {
    desktop.openExternal(url);
  } else if (desktop.site) {
    desktop.site.act(action);
  } else {
    throw new Error(t("A browser cannot steer a site inside the panel. Run `ember panel back` instead."));
  }
}

export const panelCommands: WindowCommands = {
  "panel reload": { run: reload, repeats: false },
  "panel site": { run: actOnSite, repeats: false },
  "panel focus": {
    run: switchKeyboard,
    takesKey: () => isPanelOpen.peek() || isWelcomeShown.peek(),
    repeats: false,
  },
  "panel point": { run: togglePointing, repeats: false },
  "panel toggle": { run: togglePanel, repeats: false },
};
