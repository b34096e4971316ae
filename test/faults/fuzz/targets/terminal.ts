/** What programs print, and what is read off their screens. */

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { FLOOD_BYTES } from "../../../../layers/Mirrors/FloodBypass.ts";
import { MirroredTerminal } from "../../../../layers/Mirrors/MirroredTerminal.ts";
import { findAgent } from "../../../../src/agents/list.ts";
import { withoutLikelyPrompt, withoutRightPrompt } from "../../../../src/domain/blocks/commandText.ts";
import { readReplyTo } from "../../../../src/domain/delivery/screenReply.ts";
import { findPlaces, splitPlace } from "../../../../src/domain/editor/places.ts";
import { ligatureRanges } from "../../../../src/domain/fonts/ligatureRanges.ts";
import { parseStored, withoutColors } from "../../../../src/domain/history/format.ts";
import { CheckOutput } from "../../../../src/domain/loop/run/checkResults.ts";
import { portsInTheWay } from "../../../../src/domain/port/printed.ts";
import { parseRecording } from "../../../../src/domain/recording/recording.ts";
import { errorReason, replyReason, toReason, withoutTicking } from "../../../../src/domain/status/reasons.ts";
import { parseReport } from "../../../../src/domain/status/reports.ts";
import { readAgentScreen } from "../../../../src/domain/status/screen/readAgentScreen.ts";
import { decodeViewerFrame, encodeFrame } from "../../../../src/domain/terminal/frames.ts";
import {
  parseFolderReport,
  parseOsc9,
  parseOsc777,
  parseShellMark,
} from "../../../../src/domain/terminal/oscPayloads.ts";
import { inputKind } from "../../../../src/domain/terminal/reports.ts";
import { oneLine } from "../../../../src/domain/text/oneLine.ts";
import { printable } from "../../../../src/domain/text/printable.ts";
import { emberNight } from "../../../../src/domain/theme/houseThemes.ts";
import { loadRecording, recordingNames } from "../../../fixtures/recordings/load.ts";
import { each, FIXTURES, records, type Targets, text } from "../target.ts";

const OSC = [
  "\x1b]0;a title\x07\x1b]7;file://localhost/home/me/a%20b\x1b\\\x1b]9;built\x07\x1b]9;4;1;50\x07",
  "\x1b]133;A\x07$ \x1b]133;B\x07make\r\n\x1b]133;C\x07out\r\n\x1b]133;D;2\x07",
  "\x1b]777;notify;Build;done\x07\x1b]7501;state=blocked:kind=question:msg=UnVuPw==\x1b\\\x1b]7501;?\x07",
  "\x1b]4;1;?\x07\x1b]10;rgb:ff/00/00\x07\x1b]11;?\x07\x1b]8;;https://example.com\x07a\x1b]8;;\x07\x1b]52;c;YQ==\x07",
  "\x1b[c\x1b[6n\x1b[?2026$p\x1bP$qm\x1b\\\x1bP+q544e\x1b\\\x1b[>1u\x1b[?u\x1b[22;0t\x1b[18t",
  "a\x1b[2b\x1b[2S\x1b[2T\x1b[2L\x1b[2M\x1b[2@\x1b[2P\x1b[2X\x1b[2I\x1b[2Z\x1b[2;5r\x1b[38;2;1;2;3m漢\x1b[?1049h\x1b[2J",
];

function mirrored<Value>(output: string, size, look: (mirror, parsed) => Value): Value {
  const mirror = new MirroredTerminal({ size, theme: emberNight });
  const value = look(mirror, mirror.write(Buffer.from(output)));
  mirror.close();
  return value;
}

function readOutput(output: string) {
  return mirrored(output, { columns: 40, rows: 10 }, (mirror, { signals }) => {
    mirror.snapshot("screen");
    mirror.lastLines(20);
    return signals;
  });
}

const FLOOD =
  "\x1b[31;1mred\x1b[0m 漢字 é\r\nplain, and long enough to wrap in a narrow pane\r\n\x1b[38;2;1;2;3m😀\x1b[m\r\n";

/** The sample stands where lines go straight to history, and is then read back from there. */
function readFlood(lines: string) {
  const folder = mkdtempSync(join(tmpdir(), "ember-flood-"));
  const history = { folder, maxBytes: 2 ** 22 };
  const mirror = new MirroredTerminal({ size: { columns: 40, rows: 10 }, theme: emberNight, history });
  const filler = "x\r\n".repeat(FLOOD_BYTES / 3);
  try {
    mirror.write(Buffer.from(`${filler}${lines}${filler}`));
    return mirror.lastLines(FLOOD_BYTES);
  } finally {
    mirror.close();
    rmSync(folder, { recursive: true });
  }
}

/** The distinct screens of an agent's tour, as text. */
function screensOf(name: string): string[] {
  const { size, events } = loadRecording(name);
  const mirror = new MirroredTerminal({ size, theme: emberNight });
  const screens = new Set<string>();
  for (const event of events) {
    if (event.kind === "output") {
      mirror.write(Buffer.from(event.text));
    } else if (event.kind === "marker") {
      screens.add(mirror.screen().rows.join("\n"));
    }
  }
  return [...screens];
}

function screenTarget(name: string) {
  const { status } = findAgent(name.split("-")[0]);
  const read = (shown: string) => {
    // Long lines wrap, as in a pane that is very wide and very tall.
    const lines = shown.split("\n").map((line) => line.match(/.{1,400}/gs) ?? [""]);
    const rows = lines
      .flat()
      .slice(-150)
      .map((row) => row.trimEnd());
    const wrapped = lines.flatMap((line) => line.map((_, place) => place > 0)).slice(-150);
    const cursor = { column: 2, row: rows.length - 1, visible: true };
    const screen = { size: { columns: 400, rows: rows.length }, rows, wrapped, cursor, alternate: false };
    return [readAgentScreen(screen, status.screen), readReplyTo("hello", screen, status.screen)];
  };
  return [`screens of ${name}`, text(read, screensOf(name), 300)];
}

const FRAMES = [
  { kind: "attach", channel: 1, pane: "p1", size: { columns: 80, rows: 24 } },
  { kind: "ack", channel: 1, count: 12 },
];

const cast = gunzipSync(readFileSync(join(FIXTURES, "recordings", "pi-rig-72x22.cast.gz"))).toString();

export const targets: Targets = {
  "escape sequences": text(readOutput, OSC, 500),
  "a flood": text(readFlood, FLOOD, 60),
  "OSC 7": text((payload) => parseFolderReport(payload, "box"), "file://box/home/me/a%20b"),
  "OSC 9": text(parseOsc9, ["built", "4;1;50", '9;"C:\\code"']),
  "OSC 133": text((payload) => parseShellMark(payload, 0), ["D;2;aid=1", "A;k=s", "C;cmdline_url=ls%20-l"]),
  "OSC 777": text(parseOsc777, "notify;Build;done"),
  "OSC 7501": text((payload) => parseReport(payload, 0), "state=blocked:kind=question:app=pi:msg=UnVuPw=="),
  ...Object.fromEntries(recordingNames.filter((name) => name.endsWith("-tour-100x30")).map(screenTarget)),
  recordings: records(parseRecording, cast.split("\n", 12).join("\n")),
  "history files": text(each(parseStored, withoutColors), "ember-history 1\n\x1b[31mred\x1b[0m\nplain\n"),
  "places in output": text(each(findPlaces, splitPlace), ['at src/cart.ts:12:5 (a.py", line 3) ~/b.rs(4,2)']),
  "ports in output": text(
    (output) => portsInTheWay(output.split("\n"), "vite"),
    ["Error: listen EADDRINUSE: address already in use :::3000", "Port 5173 is already in use"],
  ),
  "commands of blocks": text(
    each(withoutLikelyPrompt, (line) => withoutRightPrompt(line, 80)),
    "me@box:~/shop$ make all   12:00",
  ),
  reasons: text(each(toReason, withoutTicking, replyReason, errorReason), [
    "**Done.** See `a.ts` and [this](http://a) (12s · 3k tokens)\n\n- one?",
    'API Error: 400 {"error":{"message":"No such model"}}',
  ]),
  "typed input": text(inputKind, ["\x1b[<0;1;1M\x1b[I", "\x1b[?1;2c", "\x1b]11;rgb:00/00/00\x07"]),
  "a viewer's frames": text(
    (bytes) => decodeViewerFrame(Buffer.from(bytes, "latin1")),
    FRAMES.map((frame) => Buffer.from(encodeFrame(frame)).toString("latin1")),
  ),
  ligatures: text(ligatureRanges, "a => b !== c"),
  cleaning: text(each(oneLine, printable), "a\x1b[31m b\n"),
  "a check's output": text((output) => {
    const kept = new CheckOutput();
    kept.add(output);
    return kept.text();
  }, "\x1b[31mFAIL\x1b[0m a.test.ts\r\n  expected 1\n"),
};
