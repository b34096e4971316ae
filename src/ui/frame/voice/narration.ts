/** Reads the shown session's replies aloud as they are finished. */
import { computed, effect, untracked } from "@preact/signals";
import type { Glimpse, Reply } from "../../../domain/overview/glimpse.ts";
import type { SessionId } from "../../../domain/session/session.ts";
import { isWindowFocused } from "../../state/presence.ts";
import { shownSessionId } from "../../state/sessions.ts";
import { settings } from "../../state/settings.ts";
import { usageBySession } from "../../state/usage.ts";
import { hearing } from "../../state/voice.ts";
import { watchTopic } from "../../state/watchTopic.ts";
import { showFailure } from "../../surfaces/terminal/showFailure.ts";
import { hush, speak } from "./speech.ts";

/** A turn's end shows on the screen a moment before the agent's own account of its reply comes. */
const SETTLE_MS = 700;
/** Of several windows, the one that last had the focus speaks. */
const NARRATOR_KEY = "ember.v1.narrator";

const thisWindow = crypto.randomUUID();
const narrated = computed(() => (settings.value.voice.narrate ? shownSessionId.value : null));

/** A reply that was read off the screen changes as the screen does, with no new turn. */
function isNewReply(before: Reply | null, now: Reply | null): boolean {
  return now !== null && (before === null || (before.source !== "screen" && before.text !== now.text));
}

/** Only the agent's own words still mark their code. */
function bestAccount(session: SessionId, reply: Reply, turnBegan: number): Reply {
  const said = usageBySession.peek().get(session)?.lastSaid;
  return reply.source === "screen" && said && said.at >= turnBegan
    ? { text: said.text, source: "agent" }
    : reply;
}

/** In voice mode it is the orchestrator that speaks, and it may go on. */
function fallSilent(): void {
  if (hearing.peek() === null) {
    hush();
  }
}

function narrate(session: SessionId): () => void {
  /** Undefined until the first news, which is of the past. */
  let reply: Reply | null | undefined;
  let turnBegan = Date.now();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function read(): void {
    const isNarrator = (localStorage.getItem(NARRATOR_KEY) ?? thisWindow) === thisWindow;
    if (reply && isNarrator && hearing.peek() === null) {
      speak(bestAccount(session, reply, turnBegan)).catch(showFailure);
    }
  }

  function hear({ reply: now }: Glimpse): void {
    if (reply !== undefined && isNewReply(reply, now)) {
      clearTimeout(timer);
      timer = setTimeout(read, SETTLE_MS);
    } else if (reply && now === null) {
      turnBegan = Date.now();
      fallSilent();
    }
    reply = now;
  }

  const stop = watchTopic({ topic: "glimpses" }, (event) => {
    const glimpse = event.topic === "glimpses" && event.news.changed.find((one) => one.session === session);
    if (glimpse) {
      hear(glimpse);
    }
  });
  return () => {
    stop();
    clearTimeout(timer);
    fallSilent();
  };
}

export function followNarration(): void {
  effect(() => {
    if (isWindowFocused.value) {
      localStorage.setItem(NARRATOR_KEY, thisWindow);
    }
  });
  addEventListener("pagehide", () => {
    hush();
    if (localStorage.getItem(NARRATOR_KEY) === thisWindow) {
      localStorage.removeItem(NARRATOR_KEY);
    }
  });
  effect(() => {
    const session = narrated.value;
    return session === null ? undefined : untracked(() => narrate(session));
  });
}
