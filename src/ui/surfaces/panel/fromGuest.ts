// What the window does about a message from a document. This is where an HTML document is not believed.
import { limits } from "../../../domain/limits.ts";
import { isLoopback, readAddress } from "../../../domain/panel/address.ts";
import { type Chip, visibleText } from "../../../domain/panel/chips.ts";
import type { FromGuest } from "../../../domain/panel/messages.ts";
import type { PanelDocument } from "../../../domain/panel/panel.ts";
import { runCommand } from "../../state/commands.ts";
import { desktop } from "../../state/desktop.ts";
import { focusTerminal } from "../../state/panes.ts";
import { showFailure } from "../terminal/showFailure.ts";
import { offerDictation } from "./dictated.ts";
import { dictationChords, harmlessChords, isAmong, passedChords, replayKey } from "./keys.ts";
import { sendFromPanel } from "./send.ts";
import { blockedHosts, hasTriedToLeave, pointing, proposal } from "./state.ts";

const MOST_HOSTS = 8;

function noteBlocked(url: string): void {
  const host = /^https?:/.test(url) ? URL.parse(url)?.host : undefined;
  const known = blockedHosts.peek();
  if (host && !known.includes(host) && known.length < MOST_HOSTS) {
    blockedHosts.value = [...known, host];
  }
}

function saveDiagram(title: string, svg: string): void {
  const name =
    title
      .replace(/\.\w+$/, "")
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "") || "diagram";
  desktop.saveFile(`${name}.svg`, svg).catch(showFailure);
}

function onChip(chip: Chip, document: PanelDocument): void {
  if (document.format !== "html") {
    void sendFromPanel({ document: document.id, ...chip });
  } else if (chip.text.trim() !== "") {
    proposal.value = { kind: "chip", ...chip };
  }
}

function onLink(address: string, document: PanelDocument): void {
  const url = readAddress(address);
  if (url === null) {
    return;
  }

  // An address that an agent chose can carry information out, so it is shown first.
  const isHarmless = isLoopback(url) && document.copyOf === undefined;
  if (document.format !== "html" && (document.author === "person" || isHarmless)) {
    void runCommand("panel open", { url: url.href });
  } else {
    proposal.value = { kind: "link", url: url.href };
  }
}

/** The browser's own word, which no script can forge, that the user has just pressed something in the sender. */
export function followsPress(event: MessageEvent): boolean {
  const attested =
    "userActivation" in event ? (event.userActivation as UserActivation | null) : navigator.userActivation;
  return attested?.isActive ?? false;
}

export interface Sender {
  readonly document: PanelDocument;
  readonly hasKeyboard: boolean;
  readonly wasPressed: boolean;
}

export function actOnGuest(message: FromGuest, { document, hasKeyboard, wasPressed }: Sender): void {
  const isTrusted = document.format !== "html";

  if (message.kind === "blocked") {
    noteBlocked(message.url);
  } else if (message.kind === "left") {
    hasTriedToLeave.value = true;
  } else if (message.kind === "chip" && wasPressed) {
    // One character too many is kept, so that the host refuses it and nothing is sent cut short.
    const text = visibleText(message.text).slice(0, limits.panelSendCharacters + 1);
    onChip({ how: message.how, text }, document);
  } else if (message.kind === "link" && wasPressed) {
    onLink(message.url, document);
  } else if (message.kind === "picked" && wasPressed && pointing.peek() === "choosing") {
    pointing.value = { where: visibleText(message.where), text: visibleText(message.text) };
  } else if (message.kind === "save" && isTrusted) {
    saveDiagram(document.title, message.svg);
  } else if (message.kind === "key" && !isTrusted && isAmong(message.press, dictationChords.peek())) {
    if (hasKeyboard && wasPressed) {
      offerDictation();
    }
  } else if (message.kind === "key" && (isTrusted || hasKeyboard)) {
    replayKey(message.press, (isTrusted ? passedChords : harmlessChords).peek());
  } else if (message.kind === "escape" && (isTrusted || hasKeyboard)) {
    pointing.value = "off";
    proposal.value = null;
    focusTerminal();
  }
}
