import { expect, test } from "vitest";
import { findAgent } from "../../../src/agents/list.ts";
import { readAgentScreen } from "../../../src/domain/status/screen/readAgentScreen.ts";
import { recordingSets } from "../../fixtures/recordings/load.ts";
import { playThrough, screensOf, tours } from "./simulation.ts";

// biome-ignore format: a table
const QUESTIONS = [
  ["claude-tour-100x30", 2.2, "trust", "Trust this folder?", { "No, exit": "enter", "Yes, I trust this folder": "down enter" }],
  ["claude-tour-100x30", 32.4, "choice", "Which database should we use?", { SQLite: "1", Postgres: "2" }],
  ["claude-tour-100x30", 47, "permission", "Create out.txt?", { Yes: "1", No: "3" }],
  ["claude-tricky-osc7501-60x20", 54, "permission", "Run touch marker.txt?", { Yes: "1", No: "4" }],
  ["codex-login-80x24", 1.4, "login", "Sign in to Codex", { "Sign in with Device Code": "down enter" }],
  ["codex-tour-100x30", 4.4, "choice", "Meet GPT-6 Sol", { "Try new model": "enter", "Use existing model": "down enter" }],
  ["codex-tricky-60x20", 28, "permission", "Run touch marker.txt?", { "Yes, and don't ask again for commands that start with `touch marker.txt` (p)": "down enter" }],
  ["codex-tricky-60x20", 49.5, "choice", "Which database should I use?", { SQLite: "enter", Postgres: "down enter" }],
  ["copilot-tour-100x30", 28.7, "permission", "Run touch marker.txt?", { Yes: "1" }],
  ["copilot-tour-100x30", 39.3, "choice", "Which database should we use?", { SQLite: "up enter", Postgres: "enter" }],
  ["gemini-login-80x24", 7.4, "login", "How would you like to authenticate for this project?", { "Vertex AI": "3" }],
  ["gemini-tour-100x30", 11, "trust", "Do you trust the files in this folder?", { "Don't trust": "3" }],
  ["gemini-tricky-60x20", 42, "permission", "Run touch marker.txt?", { "Allow once": "1", "No, suggest changes (esc)": "3" }],
  ["opencode-tricky-60x20", 51.2, "permission", "Run touch marker.txt?", { "Allow once": "enter", Reject: "right right enter" }],
  ["opencode-tour-100x30", 60.5, "choice", "Which database should I use?", { SQLite: "enter", Postgres: "down enter" }],
  ["pi-tour-100x30", 5, "trust", "Trust project folder?", { Trust: "enter" }],
  ["pi-tour-100x30", 19.8, "permission", "Run touch marker.txt?", { Yes: "enter", No: "down enter" }],
] as const;

test.for(QUESTIONS)("%s at %f s: a %s question, %s", async ([name, time, kind, text, keys]) => {
  const { question } = (await playThrough(name)).at(time);
  expect(question).toMatchObject({ kind, text });

  const found = Object.fromEntries(question.options.map((option) => [option.label, option.keys.join(" ")]));
  expect(found).toMatchObject(keys);
});

// The script pressed these keys in the real CLI, and checked that they had the effect of their label.
test.for(recordingSets.rig)("%s: each question still has the keys that were seen to work", async (name) => {
  const { moments } = await playThrough(name);
  const choices = moments.filter(({ label }) => label.startsWith("chose:"));

  expect(choices).not.toEqual([]);
  for (const { label, tracker } of choices) {
    expect(tracker.question.options).toContainEqual(JSON.parse(label.slice("chose:".length)));
  }
});

test.for(recordingSets.rig.filter((name) => !name.startsWith("pi-")))(
  "%s: a command to approve is given whole, however it wraps",
  async (name) => {
    const { moments } = await playThrough(name);
    const texts = moments.map(({ tracker }) => tracker.question?.text);
    expect(texts.join("\n")).toContain(
      " touch began.flag && sleep 6 && touch build-output-with-a-rather-long-name.flag?",
    );
  },
);

test("where the highlight cannot be seen, no keys are guessed", async () => {
  const { permission } = await screensOf(tours.opencode);
  const reading = readAgentScreen({ ...permission, spans: [] }, findAgent("opencode").status.screen);
  expect(reading).toMatchObject({ view: "dialog", question: { kind: "permission", options: [] } });
});
