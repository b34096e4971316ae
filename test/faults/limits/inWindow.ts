/** Limits that the window keeps by itself, on the built host. A row gives it more, and says how much it took. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { TODO_FILE } from "../../../src/domain/notes/folder.ts";
import { SPEECH_SAMPLE_RATE } from "../../../src/domain/voice/wav.ts";
import { soon } from "../support/host.ts";
import { openPage } from "../support/page.ts";
import { filler, several } from "./rows.ts";
import type { Scene } from "./scene.ts";

type Row = (scene: Scene, limit: number) => Promise<number>;

export const cutsInWindow: Record<string, Row> = {
  async todoRows({ ember, host, write }, limit) {
    const file = join(await ember.text("notes", "dir"), TODO_FILE);
    write(file, several(2 * limit, (index) => `- [ ] Item ${index}\n`).join(""));
    const { page } = await openPage(host);
    await page.keyboard.press("Control+Shift+D");
    await soon(() => page.locator(".todo-aside").allTextContents()).toContainEqual(
      expect.stringMatching(/only: 5,?000/),
    );
    const rows = await page.evaluate(() => document.querySelectorAll(".todo-row").length);
    write(file, "");
    return rows;
  },

  async editedNoteCharacters({ ember, host, write }, limit) {
    const text = `Long\n${`${filler(99)}\n`.repeat(limit / 100)}`.slice(0, limit - 1);
    const file = write(join(await ember.text("notes", "dir"), "long.md"), text);
    const { page } = await openPage(host);
    await page.keyboard.press("Control+Shift+I");
    await page.getByText("Long", { exact: true }).first().click();
    await page.locator(".cm-line").nth(1).click();
    await page.keyboard.type("ab");
    await page.locator(".toast", { hasText: "Use another editor" }).waitFor();
    await soon(() => readFileSync(file, "utf8").length).toBeGreaterThan(text.length);
    return readFileSync(file, "utf8").length;
  },

  /** The microphone gives its sound much faster than it could be spoken, and the transcriber counts the samples. */
  async dictationSeconds({ ember, host, write }, limit) {
    const counted = write(join(ember.root, "bytes"), "");
    await ember.text("set", "voice.command", `sh -c 'wc -c < "$0" > ${counted}'`);
    const { page } = await openPage(host);
    await page.evaluate(() => {
      navigator.mediaDevices.getUserMedia = async () =>
        new AudioContext().createMediaStreamDestination().stream;
      window.AudioWorkletNode = class extends GainNode {
        port = {};
        constructor(context) {
          super(context);
          window.tap = this;
        }
      };
    });
    await page.keyboard.press("Control+Shift+Semicolon");
    await page.waitForFunction(() => window.tap?.port.onmessage);
    await page.evaluate((seconds) => {
      const { port, context } = window.tap;
      const sound = Float32Array.from({ length: context.sampleRate }, (_, at) => Math.sin(at / 20) / 2);
      for (let second = 0; second < seconds; second++) {
        port.onmessage({ data: sound });
      }
    }, 2 * limit);
    await soon(() => readFileSync(counted, "utf8")).toMatch(/\d\n/);
    return Math.floor(Number(readFileSync(counted, "utf8")) / (2 * SPEECH_SAMPLE_RATE));
  },
};
