import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type { Inspection, Launch } from "../../services/Processes.ts";
import { Pty, type PtyListener } from "../../services/Pty.ts";
import { toExit } from "../../src/domain/process/exit.ts";
import type { Size } from "../../src/domain/terminal/screen.ts";
import type { Exit } from "../../src/domain/terminal/signals.ts";

const HANG_UP = 1;

/** Above any real pid, so that nothing done to a fake program can reach a real one. */
const FIRST_PID = 2 ** 23;

/** The program's side of a fake terminal. The test plays the program. */
export class FakeProgram {
  readonly pid: number;
  readonly launch: Launch;
  size: Size;
  /** All that has been typed into it. */
  input = "";
  isPaused = false;
  exited: Exit | null = null;
  /** What `inspect` answers. */
  inspection: Inspection;

  readonly #listener: PtyListener;
  readonly #unread: Uint8Array[] = [];
  readonly #inputListeners: Array<(text: string) => void> = [];
  readonly #decoder = new TextDecoder();

  constructor(pid: number, launch: Launch, size: Size, listener: PtyListener) {
    this.pid = pid;
    this.launch = launch;
    this.size = size;
    this.inspection = { foreground: null, cwd: launch.cwd };
    this.#listener = listener;
  }

  print(output: string | Uint8Array) {
    if (!this.exited) {
      this.#unread.push(Buffer.from(output));
      this.#flush();
    }
  }

  onInput(listener: (text: string) => void) {
    this.#inputListeners.push(listener);
  }

  exit(code = 0, signal: number | null = null) {
    if (!this.exited) {
      this.exited = toExit(code, signal);
      this.#flush();
      this.#listener.onExit(this.exited);
    }
  }

  receive(bytes: string | Uint8Array) {
    if (this.exited) {
      return;
    }
    const text = this.#decoder.decode(Buffer.from(bytes), { stream: true });
    this.input += text;
    for (const listener of this.#inputListeners) {
      listener(text);
    }
  }

  setPaused(isPaused: boolean) {
    this.isPaused = isPaused;
    this.#flush();
  }

  #flush() {
    while (this.#unread.length > 0 && (!this.isPaused || this.exited)) {
      this.#listener.onOutput(this.#unread.shift() as Uint8Array);
    }
  }
}

/** A `Pty` that starts nothing. `programs` lists what was spawned, and `onSpawn` can script each one. */
export function fakePty(onSpawn: (program: FakeProgram) => void = () => {}) {
  const programs: FakeProgram[] = [];

  const spawn = Effect.fnUntraced(function* (launch: Launch, size: Size, listener: PtyListener) {
    const program = new FakeProgram(FIRST_PID + programs.length, launch, size, listener);
    programs.push(program);
    yield* Effect.addFinalizer(() => Effect.sync(() => program.exit(0, HANG_UP)));
    // A real program never prints before `spawn` has returned.
    setImmediate(() => onSpawn(program));

    return {
      pid: program.pid,
      write: (bytes: string | Uint8Array) => {
        program.receive(bytes);
        return true;
      },
      resize: (next: Size) => {
        program.size = next;
      },
      pause: () => program.setPaused(true),
      resume: () => program.setPaused(false),
      inspect: Effect.sync(() => (program.exited ? undefined : program.inspection)),
    };
  });

  return { layer: Layer.succeed(Pty, { spawn }), programs };
}
