import { randomBytes } from "node:crypto";
import { join } from "node:path";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Home } from "../../services/Home.ts";
import type { Finished, Launch, Peer, Processes } from "../../services/Processes.ts";
import { type CommandError, failed } from "../../src/domain/commands/CommandError.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { limits } from "../../src/domain/limits.ts";
import type { SshPrompt } from "../../src/domain/remote/machine.ts";
import {
  ASKPASS_LAUNCHER,
  ASKPASS_VARIABLE,
  promptKind,
  type Setback,
  sshArguments,
} from "../../src/domain/remote/ssh.ts";
import { printable } from "../../src/domain/text/printable.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import type { MachineRecord } from "./records.ts";

const PROMPT_CHARACTERS = 2000;

/** There the program would be a batch file, whose arguments cmd reads, and a server writes part of a prompt. */
const HAS_ASKPASS = process.platform !== "win32";

export interface SshParts {
  readonly machine: MachineRecord;
  readonly home: Home["Service"];
  readonly processes: Processes["Service"];
  readonly environment: Environment | undefined;
  /** A person has just asked for this. Otherwise ssh may ask nothing. */
  readonly isAttended: boolean;
  onPrompt(): void;
}

/** The system's ssh, for one attempt at one machine, with the questions that it asks. An answer is not kept. */
export class Ssh {
  readonly machine: MachineRecord;
  readonly mayAsk: boolean;
  readonly secret = randomBytes(32).toString("hex");
  prompt: SshPrompt | null = null;
  readonly #parts: SshParts;
  #answer = Deferred.makeUnsafe<string>();

  constructor(parts: SshParts) {
    this.#parts = parts;
    this.machine = parts.machine;
    this.mayAsk = parts.isAttended && HAS_ASKPASS;
  }

  get isAsking(): boolean {
    return this.prompt !== null;
  }

  converse(script: string): Effect.Effect<Peer, Setback, Scope.Scope> {
    return Effect.flatMap(this.#launch(script), (launch) =>
      Effect.mapError(this.#parts.processes.converse(launch), offline),
    );
  }

  /** Each character of `stdin` is one byte. */
  run(script: string, stdin = ""): Effect.Effect<Finished, Setback> {
    const options = { stdin, encoding: "latin1" } as const;
    return Effect.flatMap(this.#launch(script), (launch) =>
      Effect.mapError(
        this.#parts.processes.run(launch, limits.installMinutes * MINUTE_MILLISECONDS, options),
        offline,
      ),
    );
  }

  /** It ends with ssh, whose askpass program then hangs up. */
  ask(text: string, hint: string | undefined): Effect.Effect<string, CommandError> {
    // With `none`, ssh only shows a notice, such as to touch a key, and ends the program itself.
    if (hint === "none") {
      return Effect.succeed("");
    }
    if (!this.mayAsk || this.isAsking) {
      return Effect.fail(failed("Nobody is there to ask."));
    }

    return Effect.suspend(() => {
      const shown = printable(text.slice(0, PROMPT_CHARACTERS)).trim();
      this.#answer = Deferred.makeUnsafe();
      const prompt = { id: randomBytes(6).toString("hex"), kind: promptKind(shown, hint), text: shown };
      this.#show(prompt);
      return Effect.ensuring(
        Deferred.await(this.#answer),
        Effect.sync(() => this.prompt === prompt && this.#show(null)),
      );
    });
  }

  reply(answer: string): void {
    const waiting = this.#answer;
    this.#show(null);
    Deferred.doneUnsafe(waiting, Effect.succeed(answer));
  }

  #show(prompt: SshPrompt | null): void {
    this.prompt = prompt;
    this.#parts.onPrompt();
  }

  #launch(script: string): Effect.Effect<Launch, Setback> {
    return Effect.gen({ self: this }, function* () {
      const { home, processes, environment: callers } = this.#parts;
      const askpass = {
        SSH_ASKPASS: join(home.paths.bin, ASKPASS_LAUNCHER),
        SSH_ASKPASS_REQUIRE: "force",
        [ASKPASS_VARIABLE]: this.secret,
      };
      const environment = { ...(yield* processes.environment(callers)), ...(HAS_ASKPASS ? askpass : {}) };
      const args = sshArguments(this.machine.target, script, this.mayAsk);
      return yield* processes.prepare({ program: "ssh", args, cwd: home.userHome, environment });
    }).pipe(
      Effect.mapError((failure) =>
        failure._tag === "ProgramNotFound"
          ? offline({ message: "There is no ssh on PATH. Install OpenSSH's client." })
          : offline(failure),
      ),
    );
  }
}

function offline({ message }: { readonly message: string }): Setback {
  return { state: "offline", reason: message };
}
