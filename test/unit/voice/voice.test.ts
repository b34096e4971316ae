import { describe, expect, it } from "vitest";
import { defaultSettings } from "../../../src/domain/config/settings.ts";
import { chooseSpeaker } from "../../../src/domain/voice/chooseSpeaker.ts";
import { speakable } from "../../../src/domain/voice/speakable.ts";
import { spokenWords, transcriberFor } from "../../../src/domain/voice/transcriber.ts";
import { Utterance } from "../../../src/domain/voice/Utterance.ts";

describe("the transcriber", () => {
  const withSettings = (voice) =>
    transcriberFor({ ...defaultSettings.voice, ...voice }, "/t/$& a.wav", "/home/u");

  it("is whisper.cpp given a model, and none given nothing", () => {
    expect(withSettings({})).toBeUndefined();
    const { programs, args } = withSettings({ whisperModel: " ~/base.bin " });
    expect(programs[0]).toBe("whisper-cli");
    expect(args.join("|")).toBe(
      "--model|/home/u/base.bin|--language|auto|--no-timestamps|--no-prints|--file|/t/$& a.wav",
    );
  });

  it("gets the recording as one argument, at its mark or at the end", () => {
    const command = '~/hear --in={audio} "two words" -l {language}';
    expect(withSettings({ command, language: "el", whisperModel: "m" })).toEqual({
      programs: ["/home/u/hear"],
      args: ["--in=/t/$& a.wav", "two words", "-l", "el"],
    });
    expect(withSettings({ command: "hear" }).args).toEqual(["/t/$& a.wav"]);
  });

  it.each([
    ["\n Run the tests.\r\n Then commit.\n", "Run the tests. Then commit."],
    ["[00:00:00.000 --> 00:00:02.000]  Hello (twice)\n (coughs)\n[BLANK_AUDIO]", "Hello (twice)"],
    ["\x1b[32myes\x1b[0m\rrm\x04", "yes rm"],
  ])("has %j made into one line", (printed, words) => {
    expect(spokenWords(printed)).toBe(words);
  });
});

describe("an utterance", () => {
  const after = (...stretches) => hear(new Utterance(1000), ...stretches);

  function hear(utterance, ...stretches) {
    for (const [seconds, level] of stretches) {
      for (let chunk = 0; chunk < seconds * 50; chunk++) {
        utterance.add(new Float32Array(20).fill(level));
        utterance.dropLeadingSilence();
      }
    }
    return utterance;
  }

  it("keeps speech with a short lead-in, and counts the silence after it", () => {
    const utterance = after([30, 0.001], [1, 0.2], [2, 0.001]);
    expect(utterance.hasSpeech).toBe(true);
    expect(utterance.quietSeconds).toBeCloseTo(2);
    expect(utterance.seconds).toBeCloseTo(3.6, 1);
  });

  it("takes no run of clicks for speech", () => {
    const clicks = Array.from({ length: 20 }).flatMap(() => [
      [0.04, 0.5],
      [1, 0],
    ]);
    expect(after(...clicks).hasSpeech).toBe(false);
  });

  it("is not fooled twice by a hum, and no noise counts as words", () => {
    const hum = after([10, 0.02]);
    expect(hum.hasSpeech).toBe(true);
    const next = hear(hum.afterNoise(), [30, 0.02], [0.04, 0.5], [20, 0.02]);
    expect(next.hasSpeech).toBe(false);
    expect(next.wordlessSeconds).toBeCloseTo(60, 0);
    expect(hear(next, [1, 0.3]).hasSpeech).toBe(true);
  });

  it("hears a pause in a noisy room", () => {
    expect(after([10, 0.02], [1, 0.3], [2, 0.02]).quietSeconds).toBeCloseTo(2);
  });
});

describe("narration", () => {
  it("skips code, tables and addresses", () => {
    const text = [
      "## Done ✅\nI changed `cart.ts` to call `sum(items, { tax })`. See [the docs](https://a.test/x).",
      "```ts\nconst a = 1;\n```",
      "    indented();",
      "| a | b |\n|---|---|\n| 1 | 2 |",
      "- One https://a.test/y\n- Two",
    ].join("\n\n");
    expect(speakable({ text, source: "agent" })).toEqual([
      "Done",
      "I changed cart.ts to call .",
      "See the docs.",
      "One",
      "Two",
    ]);
  });

  it("skips what looks like code on a screen", () => {
    const text = "● I fixed the\n  total.\n\n  const sum = 0;\n  $ npm test\n\n  It passes.";
    expect(speakable({ text, source: "screen" })).toEqual(["I fixed the total.", "It passes."]);
  });

  it("picks a voice of this machine, in the reply's language", () => {
    const voices = [
      { name: "Cloud", lang: "ru-RU", localService: false, default: true },
      { name: "Greek", lang: "el_GR", localService: true, default: false },
      { name: "English", lang: "en-GB", localService: true, default: false },
    ];
    const nameFor = (wanted, text) => chooseSpeaker(voices, wanted, text).name;
    expect([nameFor("", "Done"), nameFor("english", "Έτοιμο"), nameFor("greek", "Done")]).toEqual([
      "English",
      "Greek",
      "Greek",
    ]);
    expect(nameFor("Cloud", "Готово")).not.toBe("Cloud");
  });
});
