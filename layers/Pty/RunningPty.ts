import { type IBasePtyForkOptions, type IPty, spawn } from "node-pty";
import type { Launch } from "../../services/Processes.ts";
import type { PtyListener } from "../../services/Pty.ts";
import { canPassThroughCmd, cmdArguments, isBatchFile } from "../../src/domain/process/batchFile.ts";
import { toExit } from "../../src/domain/process/exit.ts";
import { probeProcess } from "../../src/domain/process/probe.ts";
import type { Size } from "../../src/domain/terminal/screen.ts";
import { InputQueue } from "./InputQueue.ts";
import { closeTerminal, drainBeforeClosing, openWithRawOutput, writeSome } from "./unixInternals.ts";

/** node-pty reports an exit only after it has closed the terminal, too late to stop pausing. */
const EXIT_POLL_MILLISECONDS = 20;

const isWindows = process.platform === "win32";

/** One program on a pseudo-terminal, from its start to its last byte. */
export class RunningPty {
  readonly #terminal: IPty;
  readonly #input = new InputQueue((bytes) => writeSome(this.#terminal, bytes));
  #exitPoll: NodeJS.Timeout | undefined;
  #isOpen = true;
  #hasExited = false;

  constructor(launch: Launch, size: Size, listener: PtyListener) {
    const onOutput = (bytes: Uint8Array) => {
      listener.onOutput(bytes);
      return this.#exitPoll === undefined;
    };
    this.#terminal = isWindows ? openOnWindows(launch, size, onOutput) : openOnUnix(launch, size, onOutput);

    this.#terminal.onExit(({ exitCode, signal }) => {
      this.#hasExited = true;
      this.#markClosed();
      listener.onExit(toExit(exitCode, signal));
    });

    if (!isWindows) {
      drainBeforeClosing(this.#terminal, onOutput, () => this.#markClosed());
    }
  }

  /** On Windows it is 0 until the console has connected. */
  get pid(): number {
    return this.#terminal.pid;
  }

  get hasExited(): boolean {
    return this.#hasExited;
  }

  write(bytes: Uint8Array | string): boolean {
    if (!this.#isOpen || bytes.length === 0) {
      return true;
    }
    // Copied, because it may be queued and the caller may reuse its buffer.
    const copy = Buffer.from(bytes);
    if (isWindows) {
      this.#terminal.write(copy);
      return true;
    }
    return this.#input.push(copy);
  }

  resize(size: Size): void {
    try {
      if (this.#isOpen) {
        this.#terminal.resize(size.columns, size.rows);
      }
    } catch {
      // ConPTY throws between a program's exit and the news of it.
    }
  }

  pause(): void {
    if (!this.#isOpen || this.#hasExited || this.#exitPoll) {
      return;
    }
    this.#terminal.pause();
    this.#exitPoll = setInterval(() => {
      // It may have become another user's, as under `exec sudo`.
      if (probeProcess(this.pid) === "gone") {
        this.#hasExited = true;
        this.resume();
      }
    }, EXIT_POLL_MILLISECONDS);
  }

  resume(): void {
    if (this.#exitPoll) {
      this.#stopPolling();
      this.#terminal.resume();
    }
  }

  close(): void {
    if (isWindows) {
      // The console host outlives its program until it is told to go.
      this.#markClosed();
      this.#terminal.kill();
    } else if (this.#isOpen) {
      closeTerminal(this.#terminal);
    }
  }

  #markClosed(): void {
    this.#isOpen = false;
    this.#input.clear();
    this.#stopPolling();
  }

  #stopPolling(): void {
    clearInterval(this.#exitPoll);
    this.#exitPoll = undefined;
  }
}

type OnOutput = (bytes: Uint8Array) => boolean;

function optionsFor(launch: Launch, size: Size): IBasePtyForkOptions {
  return { cwd: launch.cwd, env: launch.environment, cols: size.columns, rows: size.rows };
}

function openOnUnix(launch: Launch, size: Size, onOutput: OnOutput): IPty {
  // With any other encoding the terminal's IUTF8 flag is off, and Backspace erases part of a character.
  const options = { ...optionsFor(launch, size), encoding: "utf8" };
  return openWithRawOutput(() => spawn(launch.file, [...launch.args], options), onOutput);
}

function openOnWindows(launch: Launch, size: Size, onOutput: OnOutput): IPty {
  const terminal = spawnOnConpty(launch, size);
  // ConPTY gives text, whatever it is asked for.
  terminal.onData((text) => onOutput(Buffer.from(text)));
  return terminal;
}

function spawnOnConpty(launch: Launch, size: Size): IPty {
  // The ConPTY that node-pty ships passes OSC sequences through in order; older Windows' own does not.
  const conpty = { ...optionsFor(launch, size), useConptyDll: true };
  if (!isBatchFile(launch.file)) {
    return spawn(launch.file, [...launch.args], conpty);
  }
  if (!canPassThroughCmd(launch.args)) {
    throw new Error("a batch file cannot be given an argument with a line break");
  }
  return spawn(process.env.ComSpec ?? "cmd.exe", cmdArguments(launch.file, launch.args), conpty);
}
