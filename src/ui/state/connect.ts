import { batch, effect } from "@preact/signals";
import { connectControl } from "../../client/window/control.ts";
import { connectTerminals } from "../../client/window/terminalSocket.ts";
import { gainAdmission, linkInAddress, TOKEN_KEY } from "../../client/window/token.ts";
import type { Topic, TopicEvent } from "../../domain/host/api.ts";
import type { SessionId } from "../../domain/session/session.ts";
import type { WindowEvent } from "../../domain/window/window.ts";
import { approvals } from "./approvals.ts";
import { receiveBlockNews } from "./blocks.ts";
import { receiveBriefs } from "./briefs.ts";
import { toastSkippedCheckpoint } from "./checkpoints.ts";
import { runCommand, runNamedCommand } from "./commands.ts";
import { desktop } from "./desktop.ts";
import {
  areTerminalsUp,
  isControlUp,
  isLoaded,
  lockout,
  offeredUpdate,
  sockets,
  storeTrouble,
  type Welcome,
  welcome,
  windowId,
} from "./host.ts";
import { toastEndedJob } from "./jobs.ts";
import { machines } from "./machines.ts";
import { notesNews } from "./notes.ts";
import { receiveConversation } from "./orchestrator.ts";
import { panels } from "./panels.ts";
import { activeSessionId, cards, receiveCards, showSession } from "./sessions.ts";
import { config } from "./settings.ts";
import { receiveSurroundings } from "./surroundings.ts";
import { receiveTodoChange, todoCheck } from "./todo.ts";
import { tReceived } from "./translate.ts";
import { receiveUsage } from "./usage.ts";
import { workspaces } from "./workspaces.ts";

/** Kept for each tab, so that a reload shows the same session whatever other windows show. */
const SHOWN_SESSION_KEY = "ember.v1.session";

const topics: ReadonlyArray<Topic> = [
  { topic: "window", window: windowId },
  { topic: "config" },
  { topic: "sessions" },
  { topic: "briefs" },
  { topic: "surroundings" },
  { topic: "workspaces" },
  { topic: "blocks" },
  { topic: "panels" },
  { topic: "approvals" },
  { topic: "orchestrator" },
  { topic: "usage" },
  { topic: "machines" },
  { topic: "notes" },
  { topic: "todo" },
  { topic: "todoCheck" },
];
const awaitedTopics = new Set(topics.map((subject) => subject.topic));
// A large folder, or one on a slow drive, must not hold up the terminals.
awaitedTopics.delete("notes");

function onWelcome(greeting: Welcome): void {
  const earlier = welcome.peek();
  if (earlier && earlier.build !== greeting.build) {
    location.reload();
    return;
  }

  if (!earlier) {
    const shownHere = sessionStorage.getItem(SHOWN_SESSION_KEY) as SessionId | null;
    for (const session of [greeting.session, shownHere].filter((id) => id !== null)) {
      showSession(session);
    }
  }
  // The host that was just greeted repeats these if they still stand.
  offeredUpdate.value = null;
  storeTrouble.value = null;
  welcome.value = greeting;
  isControlUp.value = true;
  sockets.peek()?.terminals?.hurry();
}

function onWindowEvent(event: WindowEvent): void {
  switch (event.kind) {
    case "welcome":
      onWelcome(event);
      break;
    case "show":
      showSession(event.session);
      desktop.raiseWindow();
      break;
    case "notify":
      desktop.notify({ title: tReceived(event.title), body: tReceived(event.body), session: event.session });
      break;
    case "jobEnded":
      toastEndedJob(event.job);
      break;
    case "checkpointSkipped":
      toastSkippedCheckpoint(event.name, event.reason);
      break;
    case "run":
      void runNamedCommand(event.command, event.input);
      break;
    case "updateReady":
      offeredUpdate.value = event.version;
      break;
    case "storeTrouble":
      storeTrouble.value = event.trouble;
      break;
  }
}

function onTopicEvent(event: TopicEvent): void {
  switch (event.topic) {
    case "sessions":
      receiveCards(event.news);
      break;
    case "panels":
      panels.value = event.panels;
      break;
    case "approvals":
      approvals.value = event.approvals;
      break;
    case "orchestrator":
      receiveConversation(event.news);
      break;
    case "blocks":
      receiveBlockNews(event.news);
      break;
    case "surroundings":
      receiveSurroundings(event.news);
      break;
    case "workspaces":
      workspaces.value = event.workspaces;
      break;
    case "usage":
      receiveUsage(event.news);
      break;
    case "machines":
      machines.value = event.machines;
      break;
    case "todo":
      receiveTodoChange();
      break;
    case "todoCheck":
      todoCheck.value = event.check;
      break;
    case "notes":
      notesNews.value = event.news;
      break;
    case "briefs":
      receiveBriefs(event.receipts);
      break;
    case "config":
      config.value = event.config;
      break;
    case "window":
      onWindowEvent(event.event);
      break;
  }

  if (awaitedTopics.delete(event.topic) && awaitedTopics.size === 0) {
    onLoaded();
  }
}

function onLoaded(): void {
  isLoaded.value = true;
  effect(() => sessionStorage.setItem(SHOWN_SESSION_KEY, activeSessionId.value ?? ""));
  if (cards.peek().length === 0) {
    void runCommand("new", {});
  }
}

/** A fresh link pasted over this address changes only its fragment, which loads nothing by itself. */
function reloadOnNewLink(): void {
  window.addEventListener("hashchange", () => {
    if (linkInAddress() !== null) {
      location.reload();
    }
  });
  window.addEventListener("storage", (event) => {
    if (event.key === TOKEN_KEY && lockout.peek() !== null) {
      location.reload();
    }
  });
}

/** Gets a token, opens both sockets, and feeds what the host says into signals. */
export async function connect(): Promise<void> {
  reloadOnNewLink();
  const admission = await gainAdmission();
  if ("lockout" in admission) {
    lockout.value = admission.lockout;
    return;
  }

  const terminals = connectTerminals(admission.token, (connected) => {
    areTerminalsUp.value = connected;
  });
  const control = connectControl({
    token: admission.token,
    topics,
    onEvent: (event) => batch(() => onTopicEvent(event)),
    onDropped() {
      isControlUp.value = false;
    },
    onRefused() {
      terminals.stop();
      lockout.value = "staleToken";
    },
  });
  sockets.value = { control, terminals };
  desktop.onCommand((command, input) => void runNamedCommand(command, input));
}
