import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Layer from "effect/Layer";
import * as Scope from "effect/Scope";
import { onTestFinished, vi } from "vitest";
import { ProcessesLive } from "../../layers/Processes/ProcessesLive.ts";
import { PtyLive } from "../../layers/Pty/PtyLive.ts";
import { Home } from "../../services/Home.ts";
import type { Launch } from "../../services/Processes.ts";
import { Pty } from "../../services/Pty.ts";
import { homePaths } from "../../src/domain/host/homePaths.ts";
import { folderWith } from "./folderWith.ts";
import { linkSystemPrograms } from "./systemPrograms.ts";

/** The live `Processes` and `Pty` in a scratch home that holds `files`. */
export function liveProcesses(files: Record<string, string> = {}, variables: Record<string, string> = {}) {
  const userHome = folderWith(files);
  const system = linkSystemPrograms(join(userHome, "system"));
  const environment = {
    HOME: userHome,
    PATH: system,
    LANG: "C.UTF-8",
    SHELL: join(system, "sh"),
    ...variables,
  };
  const home = {
    paths: homePaths(undefined, userHome),
    userHome,
    environment,
    build: { id: "test", version: "1.2.3", builtAt: 0 },
    distribution: join(import.meta.dirname, "..", ".."),
  };
  const layer = PtyLive.pipe(
    Layer.provideMerge(ProcessesLive),
    Layer.provideMerge(Layer.succeed(Home, home)),
  );
  return { ...home, system, layer };
}

export function eventually<Value>(check: () => Value | Promise<Value>): Promise<Value> {
  return vi.waitFor(check, { timeout: 30_000, interval: 10 });
}

/** A program on a terminal, which is closed when the test ends. */
export async function openTerminal(
  layer: Layer.Layer<Pty>,
  launch: Launch,
  onOutput = (_text: string) => {},
) {
  const chunks: Uint8Array[] = [];
  const exits: Array<{ code: number; signal: number | null; bytesBefore: number }> = [];
  const bytes = () => Buffer.concat(chunks);

  const scope = Scope.makeUnsafe();
  const close = () => Effect.runPromise(Scope.close(scope, Exit.void));
  onTestFinished(close);

  const pty = await Effect.runPromise(
    Pty.use((service) =>
      service.spawn(
        launch,
        { columns: 120, rows: 40 },
        {
          onOutput: (chunk) => {
            chunks.push(chunk);
            onOutput(Buffer.from(chunk).toString());
          },
          onExit: (exit) => exits.push({ ...exit, bytesBefore: bytes().length }),
        },
      ),
    ).pipe(Effect.provide(layer), Scope.provide(scope)),
  );

  const text = () => bytes().toString();
  const shows = (pattern: RegExp) =>
    eventually(() => {
      const match = pattern.exec(text());
      if (!match) {
        throw new Error(`${pattern} is not in ${JSON.stringify(text())}`);
      }
      return match;
    });
  return { pty, bytes, text, shows, exits, close };
}
