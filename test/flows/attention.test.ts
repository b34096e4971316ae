import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { describe, expect, it } from "vitest";
import { Notifier } from "../../services/Notifier.ts";
import { type Harness, type HarnessOptions, startHarness } from "../harness.ts";
import { openFakeWindow } from "../support/fakeWindow.ts";

const report = (state: string, message = "") =>
  `\x1b]7501;state=${state}:msg=${Buffer.from(message).toString("base64")}\x07`;

async function withNotifier(outcome: "clicked" | "dismissed", options: HarnessOptions = {}) {
  const shown: string[] = [];
  const notifier = Layer.succeed(Notifier, {
    show: ({ title, body }) => Effect.sync(() => shown.push(`${title}: ${body}`)).pipe(Effect.as(outcome)),
    openWindow: Effect.sync(() => void shown.push("a window opens")),
  });
  return { shown, harness: await startHarness({ ...options, layers: { Notifier: notifier } }) };
}

async function sessionIn(harness: Harness, name: string) {
  const { id, program } = await harness.session({ name });
  async function become(state: string, message = "", seconds = 2) {
    program.print(report(state, message));
    await harness.untilState(id, state === "blocked" ? "question" : state);
    await harness.advance(seconds * 1000);
  }
  return { id, become };
}

describe("a session that needs you", () => {
  it("gets one notification from the host when no window is open, and none for a passing question", async () => {
    const { harness, shown } = await withNotifier("dismissed");
    const api = await sessionIn(harness, "api");
    await api.become("blocked", "Approved by itself", 0.3);
    await api.become("working");
    await api.become("blocked", "Run npm test?");
    await expect.poll(() => shown).toHaveLength(1);
    await harness.advance("1 hour");
    await api.become("working");
    await api.become("done", "All green");
    await expect.poll(() => shown).toEqual(["api needs you: Run npm test?", "api is done: All green"]);

    const loop = await harness.session({ name: "afk", command: ["sh", "-c", "loop"] });
    loop.program.print(report("error", "Two left"));
    await harness.untilState(loop.id, "error");
    loop.program.exit(1);
    await harness.untilState(loop.id, "exited");
    await harness.advance(2000);
    await expect.poll(() => shown.slice(2)).toEqual(["afk has ended: Two left"]);
  });

  it("is announced in the chosen language, also with no window to translate it", async () => {
    const { harness, shown } = await withNotifier("dismissed");
    await harness.run("set", { path: "window.language", value: "ru" });
    await (await sessionIn(harness, "api")).become("blocked", "Run npm test?");
    await expect.poll(() => shown[0]).toBe("api ждёт вас: Выполнить npm test?");
  });

  it("is what a click on the notification opens a window on", async () => {
    const { harness, shown } = await withNotifier("clicked");
    await sessionIn(harness, "other");
    const api = await sessionIn(harness, "api");
    await api.become("error", "Overloaded");
    await expect.poll(() => shown.at(-1)).toBe("a window opens");
    expect((await openFakeWindow(harness)).events[0]).toMatchObject({ session: api.id });
  });

  it("gets none while a window has focus, and gets it from one window while none has", async () => {
    const { harness, shown } = await withNotifier("dismissed");
    const api = await sessionIn(harness, "api");
    const windows = [await openFakeWindow(harness), await openFakeWindow(harness)];
    const notified = () => windows.flatMap(({ events }) => events.filter(({ kind }) => kind === "notify"));

    await windows[1]?.show(null, true, true);
    await api.become("blocked", "First?");
    await windows[1]?.show(null, false, true);
    await api.become("working");
    await api.become("blocked", "Second?");

    await expect
      .poll(notified)
      .toEqual([{ kind: "notify", title: "api needs you", body: "Second?", session: api.id }]);
    expect(shown).toEqual([]);
  });

  it("gets none once they are turned off", async () => {
    const { harness, shown } = await withNotifier("dismissed", {
      config: { notifications: { enabled: false } },
    });
    const api = await sessionIn(harness, "api");
    await api.become("blocked", "Unheard?");
    await harness.run("set", { path: "notifications.enabled", value: "true" });
    await api.become("error", "Heard");
    await expect.poll(() => shown).toEqual(["api hit an error: Heard"]);
  });

  it("is found by `attend`, the longest waiting first", async () => {
    const harness = await startHarness();
    const [first, second] = [await sessionIn(harness, "first"), await sessionIn(harness, "second")];
    expect(await harness.run("attend")).toEqual({ id: null });

    await second.become("blocked");
    await first.become("error");
    expect(await harness.run("attend")).toEqual({ id: second.id });
    expect(await harness.run("attend", {}, { session: second.id as never })).toEqual({ id: first.id });
  });
});

describe.runIf(process.platform === "linux")("notify-send", () => {
  it("is given the text as text, and an old one without actions is called again", async () => {
    const script = `#!/bin/sh\ncase "$2" in --action*) exit 1;; esac\nprintf '%s\\n' "$@" > ~/said.new && mv ~/said.new ~/said\n`;
    const harness = await startHarness({ files: { "bin/notify-send": script } });
    const session = await sessionIn(harness, "--urgency=critical");
    await session.become("blocked", '<a href="x">$(id)</a>');

    await expect
      .poll(() => readFileSync(join(harness.home.userHome, "said"), "utf8"), { timeout: 20_000 })
      .toBe('--app-name=Ember\n--\n--urgency=critical needs you\n&lt;a href="x"&gt;$(id)&lt;/a&gt;\n');
  });
});
