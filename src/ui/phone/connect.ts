import { batch, effect, signal } from "@preact/signals";
import { connectControl } from "../../client/window/control.ts";
import type { DeviceGreeting } from "../../domain/device/greeting.ts";
import { DEVICE_TOPICS } from "../../domain/device/rights.ts";
import type { Topic, TopicEvent } from "../../domain/host/api.ts";
import { receiveOverviewEvent } from "../pages/overview/live.ts";
import { approvals } from "../state/approvals.ts";
import { receiveBriefs } from "../state/briefs.ts";
import { desktop } from "../state/desktop.ts";
import { isControlUp, isLoaded, sockets } from "../state/host.ts";
import { receiveConversation } from "../state/orchestrator.ts";
import { panels } from "../state/panels.ts";
import { needsYouCount, receiveCards } from "../state/sessions.ts";
import { config } from "../state/settings.ts";
import { receiveTodoChange } from "../state/todo.ts";
import { receiveUsage } from "../state/usage.ts";

export const TOKEN_KEY = "ember.v1.deviceToken";

export const standing = signal<"paired" | "unpaired" | "revoked">("unpaired");
export const greeting = signal<DeviceGreeting | null>(null);

/** The topics that this connection has yet to hear from. Until there is none, what is shown may be old. */
let awaited = new Set<string>(DEVICE_TOPICS);

function receive(event: TopicEvent): void {
  switch (event.topic) {
    case "device":
      if (event.greeting.build !== (greeting.peek() ?? event.greeting).build) {
        location.reload();
      }
      greeting.value = event.greeting;
      config.value = { settings: event.greeting.settings, problem: null };
      break;
    case "sessions":
      receiveCards(event.news);
      break;
    case "glimpses":
      receiveOverviewEvent(event);
      break;
    case "usage":
      receiveUsage(event.news);
      break;
    case "briefs":
      receiveBriefs(event.receipts);
      break;
    case "approvals":
      approvals.value = event.approvals;
      break;
    case "panels":
      panels.value = event.panels;
      break;
    case "orchestrator":
      receiveConversation(event.news);
      break;
    case "todo":
      receiveTodoChange();
      break;
  }

  if (awaited.delete(event.topic) && awaited.size === 0) {
    isControlUp.value = true;
    isLoaded.value = true;
  }
}

function onDropped(): void {
  awaited = new Set(DEVICE_TOPICS);
  isControlUp.value = false;
}

/** Connects with the token from an earlier pairing, if there is one, and feeds the window's own signals. */
export function connect(): void {
  const token = localStorage.getItem(TOKEN_KEY);
  if (token === null) {
    return;
  }

  standing.value = "paired";
  const control = connectControl({
    token,
    topics: DEVICE_TOPICS.map((topic) => ({ topic }) as Topic),
    onEvent: (event) => batch(() => receive(event)),
    onDropped,
    onRefused() {
      if (localStorage.getItem(TOKEN_KEY) === token) {
        localStorage.removeItem(TOKEN_KEY);
      }
      standing.value = "revoked";
    },
  });
  sockets.value = { control };

  // After a sleep or a change of network, a dead socket still looks open. So it is never trusted.
  function wake(): void {
    if (!document.hidden) {
      control.redial();
      onDropped();
    }
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);

  effect(() => {
    const count = standing.value === "paired" ? needsYouCount.value : 0;
    document.title = count > 0 ? `(${count}) Ember` : "Ember";
    desktop.setBadge(count);
  });
}
