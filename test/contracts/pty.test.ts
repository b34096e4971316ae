import * as Effect from "effect/Effect";
import { describe, expect, test } from "vitest";
import { type FakeProgram, fakePty } from "../fakes/pty.ts";
import { eventually, liveProcesses, openTerminal } from "../support/liveProcesses.ts";

/** A program that obeys one line at a time, written once for a real terminal and once for the fake. */
const OBEDIENT = `
  const { writeSync } = require("node:fs");
  process.stdin.setRawMode(true);
  let pending = "";
  process.stdin.setEncoding("utf8").on("data", (text) => {
    const lines = (pending + text).split(";");
    pending = lines.pop();
    for (const [verb, value] of lines.map((line) => line.split(" "))) {
      if (verb === "say") writeSync(1, "<" + value + ">");
      if (verb === "hex") writeSync(1, Buffer.from(value, "hex"));
      if (verb === "fill") writeSync(1, "x".repeat(value) + "<end>");
      if (verb === "size") { process.stdout._refreshSize(); writeSync(1, "<" + process.stdout.getWindowSize() + ">"); }
      if (verb === "exit") process.exit(Number(value));
    }
  });
  writeSync(1, "<ready>");
`;

function obey(program: FakeProgram) {
  program.onInput((text) => {
    for (const [verb, value = ""] of text.split(";").map((line) => line.split(" "))) {
      const verbs = {
        say: () => program.print(`<${value}>`),
        hex: () => program.print(Buffer.from(value, "hex")),
        fill: () => program.print(`${"x".repeat(Number(value))}<end>`),
        size: () => program.print(`<${program.size.columns},${program.size.rows}>`),
        exit: () => program.exit(Number(value)),
      };
      verbs[verb]?.();
    }
  });
  program.print("<ready>");
}

const isWindows = process.platform === "win32";

describe.each(["live", "fake"])("the %s Pty", (kind) => {
  async function start() {
    const home = liveProcesses();
    const launch = {
      file: process.execPath,
      args: ["-e", OBEDIENT],
      cwd: home.userHome,
      environment: home.environment,
    };
    const terminal = await openTerminal(kind === "live" ? home.layer : fakePty(obey).layer, launch);
    await terminal.shows(/<ready>/);
    return { ...terminal, cwd: home.userHome };
  }

  test("carries text and bytes in, and output back", async () => {
    const { pty, shows, text } = await start();
    pty.write("say héllo;");
    pty.write(new TextEncoder().encode("say 世界;"));
    await shows(/<世界>/);
    expect(text()).toContain("<héllo><世界>");
  });

  test.skipIf(isWindows)("leaves output that is not UTF-8 as it is", async () => {
    const { pty, shows, bytes } = await start();
    pty.write("hex ffc3fe;say done;");
    await shows(/<done>/);
    expect(bytes().toString("hex")).toContain("ffc3fe");
  });

  test("tells the program its size", async () => {
    const { pty, shows } = await start();
    pty.write("size;");
    await shows(/<120,40>/);
    pty.resize({ columns: 61, rows: 17 });
    pty.write("size;");
    await shows(/<61,17>/);
  });

  test("reports the exit once, after the last output, and ignores what follows", async () => {
    const { pty, exits, bytes, text, close } = await start();
    pty.write("fill 500;exit 7;");
    await eventually(() => expect(exits).toHaveLength(1));
    pty.write("say late;");
    pty.resize({ columns: 10, rows: 10 });
    pty.pause();
    pty.resume();
    await close();

    expect(text()).toContain("<end>");
    expect(exits).toEqual([{ code: 7, signal: null, bytesBefore: bytes().length }]);
    expect(await Effect.runPromise(pty.inspect)).toBeUndefined();
  });

  test("holds output back while paused", async () => {
    const { pty, shows, text } = await start();
    const clock = await start();
    pty.pause();
    pty.write("say held;");
    for (const round of [1, 2, 3]) {
      clock.pty.write(`say ${round};`);
      await clock.shows(new RegExp(`<${round}>`));
    }
    expect(text()).not.toContain("held");
    pty.resume();
    await shows(/<held>/);
  });

  test.skipIf(isWindows)("loses nothing when the program exits while paused", async () => {
    const { pty, exits, text } = await start();
    pty.pause();
    pty.write("fill 900;exit 0;");
    await eventually(() => expect(exits).toHaveLength(1));
    expect(text()).toBe(`<ready>${"x".repeat(900)}<end>`);
  });

  test.skipIf(isWindows)("hangs up on the program when its scope closes", async () => {
    const { pty, exits, close, cwd } = await start();
    expect(await Effect.runPromise(pty.inspect)).toEqual({ foreground: null, cwd });
    await close();
    await eventually(() => expect(exits).toMatchObject([{ code: 129, signal: 1 }]));
  });
});

describe.skipIf(isWindows)("a real terminal", () => {
  function runShell(script: string, onOutput?: (text: string) => void) {
    const home = liveProcesses();
    const launch = {
      file: "/bin/sh",
      args: ["-c", script],
      cwd: home.userHome,
      environment: home.environment,
    };
    return openTerminal(home.layer, launch, onOutput);
  }

  test("loses nothing to a reader that stalls across the exit", async () => {
    const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);
    const { exits, text } = await runShell("printf %020000d 7", stall);
    await eventually(() => expect(exits).toHaveLength(1));
    expect(text()).toBe("7".padStart(20_000, "0"));
  });

  test("holds a paste that is larger than the terminal until the program reads, and goes on meanwhile", async () => {
    const script = `stty raw -echo; trap 'head -c 1000000 | tail -c 7; exit' USR1; printf '?'; while :; do sleep 0.05; done`;
    const { pty, shows } = await runShell(script);
    await shows(/\?/);
    pty.write("x".repeat(999_995));
    pty.write("<end>");
    process.kill(pty.pid, "SIGUSR1");
    await shows(/^\?xx<end>$/);
  });

  test("erases a whole character at a line prompt", async () => {
    const { pty, shows } = await runShell(`printf '?'; read -r line; printf %s "$line" | od -An -tx1`);
    await shows(/\?/);
    pty.write("aé\x7fb\r");
    expect((await shows(/61[\s\w]*62/))[0].split(/\s+/)).toEqual(["61", "62"]);
  });
});
