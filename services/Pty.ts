import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Size } from "../src/domain/terminal/screen.ts";
import type { Exit } from "../src/domain/terminal/signals.ts";
import type { Inspection, Launch, SpawnFailed } from "./Processes.ts";

/** Plain callbacks, because every chunk of output passes through here. */
export interface PtyListener {
  onOutput(bytes: Uint8Array): void;
  /** Called once, after the last output, even if the program exits while it is paused. */
  onExit(exit: Exit): void;
}

/** A program on a pseudo-terminal. Once it has exited, these do nothing. */
export interface PtyProcess {
  readonly pid: number;
  /** False if none of it was taken, because the program has left too much unread. */
  write(bytes: Uint8Array | string): boolean;
  resize(size: Size): void;
  /** Stops reading, which holds the program up once the system's buffer is full. */
  pause(): void;
  resume(): void;
  readonly inspect: Effect.Effect<Inspection | undefined>;
}

export class Pty extends Context.Service<
  Pty,
  {
    /** Closing the scope ends the program's whole tree. */
    spawn(
      launch: Launch,
      size: Size,
      listener: PtyListener,
    ): Effect.Effect<PtyProcess, SpawnFailed, Scope.Scope>;
  }
>()("ember/Pty") {}
