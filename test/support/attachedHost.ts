import * as Effect from "effect/Effect";
import { expect } from "vitest";
import { PtyLive } from "../../layers/Pty/PtyLive.ts";
import { Panes } from "../../services/Panes.ts";
import { type Harness, startHarness } from "../harness.ts";

/** The host on real terminals and the real clock, for watching what attached agents report. */
export async function attachedHost(options: { files?: Record<string, string>; environment?: object } = {}) {
  const host = await startHarness({ layers: { Pty: PtyLive }, realClock: true, files: options.files });
  if (!options.environment) {
    return host;
  }
  Object.assign(host.home.environment, options.environment);
  return host.restart();
}

export type WatchedSession = Awaited<ReturnType<typeof watchSession>>;

export async function watchSession(host: Harness, id: string, timeout = 30_000) {
  const paneId = (await host.card(id)).panes[0];
  const pane = await host.use(Effect.map(Panes, (panes) => panes.find(paneId)));

  /** What the agent has reported, each with `by`: `hook` or `transcript`. */
  const events = [];
  pane.onSignal((signal) => {
    if (signal.kind === "hook" || signal.kind === "transcript") {
      events.push({ by: signal.kind, ...signal.event });
    }
  });

  const screen = async () => (await host.use(pane.screen())).rows.join("\n").trimEnd();

  async function until(description: string, isMet: () => unknown) {
    try {
      await expect.poll(async () => Boolean(await isMet()), { timeout }).toBe(true);
    } catch {
      const { status, prompt } = pane.tracker();
      const seen = JSON.stringify(
        { status, prompt, conversation: pane.facts().conversation, events },
        null,
        1,
      );
      throw new Error(`Waited in vain for ${description}.\n${seen}\n${await screen()}`);
    }
  }

  return {
    id,
    pane,
    events,
    screen,
    until,
    types: () => events.map((event) => event.type),
    conversation: () => pane.facts().conversation?.id,
    agent: () => pane.tracker().agent?.id ?? null,
    shows: (text: string) => until(`"${text}"`, async () => (await screen()).includes(text)),
    reports: (type: string) => until(type, () => events.some((event) => event.type === type)),
  };
}
