import { expect, onTestFinished, test, vi } from "vitest";
import { connectControl } from "../../src/client/window/control.ts";

/** It stays open, and answers pings for as long as it is alive. */
class PlayedSocket extends EventTarget {
  static opened: PlayedSocket[] = [];
  readyState = 1;
  isAlive = true;

  constructor() {
    super();
    PlayedSocket.opened.push(this);
  }

  send(message: string) {
    if (this.isAlive && message.includes("Ping")) {
      this.dispatchEvent(new MessageEvent("message", { data: '{"_tag":"Pong"}' }));
    }
  }

  close() {}
}

test("a window or a phone gives up a socket that falls silent, and keeps one that is only idle", async () => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", PlayedSocket);
  vi.stubGlobal("location", { origin: "https://phone.invalid" });
  vi.stubGlobal("fetch", async () => ({ status: 204 }));
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const onDropped = vi.fn();
  connectControl({ token: "t", topics: [{ topic: "sessions" }], onEvent() {}, onDropped, onRefused() {} });

  await vi.advanceTimersByTimeAsync(60_000);
  expect([PlayedSocket.opened.length, onDropped.mock.calls.length]).toEqual([1, 0]);

  PlayedSocket.opened[0].isAlive = false;
  await vi.advanceTimersByTimeAsync(30_000);
  expect([PlayedSocket.opened.length, onDropped.mock.calls.length]).toEqual([2, 1]);
});
