import { setTimeout as sleep } from "node:timers/promises";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { CannotFreePort, Ports } from "../../services/Ports.ts";
import { Processes } from "../../services/Processes.ts";
import { describeHolder, isSameHolder, type PortHolder } from "../../src/domain/port/holder.ts";
import { lastName } from "../../src/domain/text/lastName.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { linux } from "./linux.ts";
import type { PortSystem } from "./system.ts";
import { throughLsof, throughNetstat } from "./throughPrograms.ts";

const GRACE_MILLISECONDS = 3000;
const POLL_MILLISECONDS = 100;

export function portsOver(system: PortSystem): Ports["Service"] {
  const listening = Effect.map(system.listeners, (listeners) => new Set(listeners.map(({ port }) => port)));

  /** Where workers share their parent's socket, the parent is the one to end. */
  const holder = Effect.fnUntraced(function* (port: number): Effect.fn.Return<PortHolder | undefined> {
    const listeners = (yield* system.listeners).filter((listener) => listener.port === port);
    const processes = listeners.length === 0 ? [] : yield* system.processesOf(listeners);
    const eldest = processes.find(({ parent }) => !processes.some(({ pid }) => pid === parent));
    if (eldest === undefined) {
      return undefined;
    }
    const { pid, started, cwd, program, commandLine } = eldest;
    return {
      port,
      pid,
      started,
      name: oneLine(lastName(program), 40),
      commandLine: oneLine(commandLine, 300),
      cwd,
    };
  });

  /** The process runs in real time, whatever clock the host has. */
  const becomesFree = Effect.fnUntraced(function* (port: number) {
    const deadline = performance.now() + GRACE_MILLISECONDS;
    while ((yield* listening).has(port)) {
      if (performance.now() > deadline) {
        return false;
      }
      yield* Effect.promise(() => sleep(POLL_MILLISECONDS));
    }
    return true;
  });

  const free = Effect.fnUntraced(function* (named: PortHolder) {
    const { port, pid, name } = named;
    if (pid === process.pid) {
      return yield* new CannotFreePort({ message: `Ember itself holds port ${port}. Use another port.` });
    }

    for (const signal of ["SIGTERM", "SIGKILL"]) {
      const present = yield* holder(port);
      if (!isSameHolder(named, present)) {
        const now = present
          ? `${describeHolder(present)}. That one was left alone.`
          : "There is nothing to end.";
        return yield* new CannotFreePort({
          message: `${name} (process ${pid}) no longer holds the port. ${now}`,
        });
      }
      yield* Effect.try({
        try: () => process.kill(pid, signal),
        catch: () =>
          new CannotFreePort({ message: `You may not end ${name} (process ${pid}). Use another port.` }),
      });
      if (yield* becomesFree(port)) {
        return;
      }
    }
    return yield* new CannotFreePort({
      message: `Port ${port} is still held. Run \`ember port show ${port}\`.`,
    });
  });

  return Ports.of({ listening, holder, free });
}

export const PortsLive: Layer.Layer<Ports, never, Processes> = Layer.effect(
  Ports,
  Effect.map(Processes, ({ askSystem }) => {
    if (process.platform === "linux") {
      return portsOver(linux);
    }
    return portsOver(process.platform === "win32" ? throughNetstat(askSystem) : throughLsof(askSystem));
  }),
);
