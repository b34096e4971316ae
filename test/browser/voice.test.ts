import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import {
  emberForTest,
  eventually,
  expectAccessible,
  launchArguments,
  MOVING,
  openWindow,
} from "../support/browser.ts";
import { shownDocument } from "../support/panel.ts";
import { reportingAgent } from "../support/reportingAgent.ts";
import { canHear, lendVoices, recordSpeech, sphinxCommand } from "../support/speech.ts";
import { claudeLines, standInAgent } from "../support/standInAgent.ts";

const folder = mkdtempSync(join(tmpdir(), "ember-voice-"));
const heard = join(folder, "heard.wav");
const KEY = "Control+Shift+Semicolon";
launchArguments.push(
  "--use-fake-ui-for-media-stream",
  "--use-fake-device-for-media-stream",
  `--use-file-for-fake-audio-capture=${heard}%noloop`,
);
afterAll(() => rmSync(folder, { recursive: true }));

/** The orb swells with the phrase, and is at rest for good once that is over. */
async function hearOut(page) {
  await page.waitForFunction(() => Number(document.querySelector(".orb-halo")?.style.opacity) > 0.4);
  await page.waitForFunction(() => {
    const halo = document.querySelector(".orb-halo");
    halo.loudAt = Number(halo.style.opacity) > 0.2 ? Date.now() : (halo.loudAt ?? Date.now());
    return Date.now() - halo.loudAt > 600;
  });
}

test.skipIf(!canHear)("dictated words land in the focused field, and nothing presses Enter", async () => {
  const ember = emberForTest({ TMPDIR: folder });
  const session = await ember.shell();
  const { page, screen, waitForText } = await openWindow(ember, MOVING);
  const toast = page.locator(".toast").last();
  const pill = page.getByRole("complementary", { name: "Voice" });
  async function dictate(phrase, start = () => page.keyboard.press(KEY), finish = start) {
    recordSpeech(heard, phrase);
    await start();
    await hearOut(page);
    await finish();
    await pill.waitFor({ state: "detached" });
  }

  await page.keyboard.press(KEY);
  await eventually(() => toast.textContent()).toMatch(/Install whisper\.cpp.*voice\.whisperModel/);

  // A recording outlives a transcriber that fails.
  await ember.text("set", "voice.command", "sh -c 'echo no model >&2; exit 3'");
  await page.keyboard.type("echo");
  await dictate("run the tests");
  expect(await toast.textContent()).toContain("The transcriber failed: no model.");
  await ember.text("set", "voice.command", sphinxCommand(folder));
  await toast.getByRole("button", { name: "Try again" }).click();
  await waitForText("echo run the tests");
  await page.keyboard.type(" now");
  await waitForText(/echo run the tests now$/);
  expect(await screen()).not.toContain("\n");

  await page.getByRole("button", { name: "Dictate", exact: true }).click();
  await pill.getByText("Listening…").waitFor();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await pill.waitFor({ state: "detached" });

  // Words that were meant for the prompt do not answer a question that came meanwhile.
  const ask = "printf '\\e]7501;state=blocked\\a'; read -r -n 1 answer";
  await dictate("run the tests", undefined, async () => {
    await ember.text("key", session, "ctrl+u");
    await ember.text("type", session, ask, "--enter");
    await page.locator('[data-state="question"]').first().waitFor();
    await page.keyboard.press(KEY);
  });
  expect(await toast.textContent()).toMatch(/were not typed.*run the tests/s);
  expect(await ember.json("list")).toMatchObject([{ state: "question" }]);

  await ember.text("notes", "new", "Shopping");
  await ember.text("notes", "open", "Shopping");
  await page.locator(".cm-content").click();
  const hold = async () => {
    await page.keyboard.down("Control");
    await page.keyboard.down("Shift");
    await page.keyboard.down("Semicolon");
    await pill.waitFor();
    await page.keyboard.down("Semicolon");
  };
  const release = () => Promise.all(KEY.split("+").map((key) => page.keyboard.up(key)));
  await dictate("buy more coffee", hold, release);
  expect(await page.locator(".cm-content").textContent()).toContain("buy more coffee");

  // A key that is let go of in another window is never heard to be.
  await hold();
  await pill.getByText("Listening…").waitFor();
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await pill.waitFor({ state: "detached" });
  await release();
  await page.evaluate(() => dispatchEvent(new Event("focus")));

  // A page could make the key up, so from there it only asks.
  writeFileSync(join(folder, "form.html"), "<form><input aria-label=Wish></form>");
  await ember.text("focus", session);
  await ember.text("panel", "push", join(folder, "form.html"), "--session", session);
  const wish = shownDocument(page).getByLabel("Wish");
  await wish.click();
  await page.keyboard.press(KEY);
  const agree = toast.getByRole("button", { name: "Dictate" });
  await agree.waitFor();
  expect(await pill.count()).toBe(0);
  await dictate(
    "open the notes",
    () => agree.click(),
    () => page.keyboard.press(KEY),
  );
  expect(await wish.inputValue()).toBe("open the notes");
  expect(readdirSync(folder).filter((name) => name.startsWith("ember-speech-"))).toEqual([]);
});

test.skipIf(!canHear)(
  "only the shown session is narrated, and voice mode talks with the orchestrator",
  async () => {
    const ember = emberForTest();
    const answer = "Nobody needs you.";
    standInAgent(ember.bin, "claude", [{ print: [claudeLines.text(answer), claudeLines.result(answer)] }]);
    await ember.text("set", "voice.command", sphinxCommand(folder));
    const hidden = await reportingAgent(ember.text, join(ember.root, "one"));
    const shown = await reportingAgent(ember.text, join(ember.root, "two"));
    const { page, card } = await openWindow(ember);
    const spoken = () => page.evaluate(() => window.spoken);
    async function reply(agent, text) {
      await agent.hook("UserPromptSubmit", { prompt: "Go" });
      await agent.hook("Stop", { last_assistant_message: text });
    }

    await page.evaluate(lendVoices);
    await card(shown.id).click();
    await page.keyboard.press("Control+Alt+S");
    await page.getByRole("button", { name: "Turn narration off" }).waitFor();
    await reply(hidden, "In the background.");
    await reply(shown, "It is **fixed**. Run this:\n\n```sh\nrm -rf build\n```\n\nThen look.");
    const narrated = ["Own: It is fixed.", "Own: Run this:", "Own: Then look."];
    await eventually(spoken).toEqual(narrated);

    recordSpeech(heard, "who needs me");
    await page.keyboard.press("Control+Alt+V");
    await eventually(spoken).toEqual([...narrated, `Own: ${answer}`]);
    expect(await page.locator(".turn").textContent()).toContain("who needs me");
    await page.getByText("Listening…").waitFor();
    await page.getByRole("button", { name: "End voice mode" }).click();
    await page.getByText("Listening…").waitFor({ state: "detached" });
  },
);
