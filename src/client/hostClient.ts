import { setTimeout as sleep } from "node:timers/promises";
import { bridgeUrl } from "../domain/host/homePaths.ts";
import type { Hello, LocalRequest, LocalResponse } from "../domain/host/localProtocol.ts";
import { ClientError, callHost, hostAddress } from "./hostSocket.ts";
import type { Installation } from "./installation.ts";
import { isRunning } from "./isRunning.ts";

const STOP_TIMEOUT_MILLISECONDS = 30_000;
const POLL_MILLISECONDS = 20;

export interface Answer {
  readonly value: unknown;
  readonly text: string;
  readonly warning?: string | undefined;
}

function isUnserved(response: LocalResponse | "absent"): boolean {
  return response === "absent" || (!response.ok && response.stopping === true);
}

function unwrap(response: LocalResponse | "absent"): Answer {
  if (response === "absent") {
    throw new ClientError("failed", "The host stopped as soon as it had started. Run the command again.");
  }
  if (!response.ok) {
    throw new ClientError(response.kind, response.message);
  }
  return response;
}

function currentFolder(fallback: string): string {
  try {
    return process.cwd();
  } catch {
    // It has been deleted, which few commands care about.
    return fallback;
  }
}

/** Calls the host over its local socket. */
export class HostClient {
  readonly installation: Installation;
  readonly cwd: string;

  constructor(installation: Installation) {
    this.installation = installation;
    this.cwd = currentFolder(installation.environment.PWD ?? installation.userHome);
  }

  /** The token of the session that this runs in, unless that session belongs to another home's host. */
  get token(): string | undefined {
    const { paths, environment } = this.installation;
    const isOwnHost = environment.EMBER_BRIDGE_URL === bridgeUrl(hostAddress(paths));
    return isOwnHost ? environment.EMBER_BRIDGE_TOKEN : undefined;
  }

  /** Undefined if no host is running. It starts none. */
  async hello(): Promise<Hello | undefined> {
    return this.ifRunning<Hello>({ kind: "hello", build: this.installation.build });
  }

  async start(): Promise<Hello> {
    return (await this.call({ kind: "hello", build: this.installation.build })).value as Hello;
  }

  async run(command: string, input: unknown, withEnvironment = false): Promise<Answer> {
    const { build, environment } = this.installation;
    const caller = { ...this.credentials(), ...(withEnvironment ? { environment } : {}) };
    return this.call({ kind: "run", command, input, cwd: this.cwd, build, ...caller });
  }

  async isAgent(): Promise<boolean> {
    const { token } = this;
    if (token === undefined) {
      return false;
    }
    return (await this.ifRunning<{ agent: boolean }>({ kind: "identify", token }))?.agent ?? false;
  }

  /** Returns once every session's processes have ended, and the host's own, so that its files are closed. */
  async stop(): Promise<void> {
    const { paths } = this.installation;
    const host = await this.ifRunning<Hello>({ kind: "hello" });
    await this.ifRunning({ kind: "stop", ...this.credentials() });

    const deadline = performance.now() + STOP_TIMEOUT_MILLISECONDS;
    for (;;) {
      const response = await callHost(paths, { kind: "hello" });
      // A plain answer comes from a new host, which another client has started since.
      const hasLeftSocket = response === "absent" || response.ok;
      if (hasLeftSocket && (host === undefined || !isRunning(host.pid))) {
        return;
      }
      if (performance.now() > deadline) {
        throw new ClientError("timeout", `The host is still stopping. See ${paths.hostLog}.`);
      }
      await sleep(POLL_MILLISECONDS);
    }
  }

  private credentials(): { token?: string } {
    const { token } = this;
    return token === undefined ? {} : { token };
  }

  private async ifRunning<Value>(request: LocalRequest): Promise<Value | undefined> {
    const response = await callHost(this.installation.paths, request);
    return isUnserved(response) ? undefined : (unwrap(response).value as Value);
  }

  private async call(request: LocalRequest): Promise<Answer> {
    const response = await callHost(this.installation.paths, request);
    if (!isUnserved(response)) {
      return unwrap(response);
    }

    const { startHost } = await import("./startHost.ts");
    await startHost(this.installation);
    return unwrap(await callHost(this.installation.paths, request));
  }
}
