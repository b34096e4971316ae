import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { callHost, hostAddress } from "../../../src/client/hostSocket.ts";
import { homePaths } from "../../../src/domain/host/homePaths.ts";
import { folderWith } from "../../support/folderWith.ts";

const ANSWER = { ok: true, value: {}, text: "" };

afterEach(() => void vi.useRealTimers());

/** A host that answers only when the test does, with a command already waiting on it. */
async function commandOnSilentHost() {
  const paths = homePaths(undefined, folderWith({}));
  mkdirSync(paths.root);
  writeFileSync(paths.socketSecret, paths.root);
  const server = createServer((connection) => connection.resume()).listen(hostAddress(paths));
  onTestFinished(() => void server.close());
  await once(server, "listening");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });

  const nextConnection = async () => (await once(server, "connection"))[0] as Socket;
  const result = callHost(paths, { kind: "run", command: "wait", input: {}, cwd: "/" }).catch(
    (error) => error,
  );
  return { result, command: await nextConnection(), nextConnection };
}

describe("a command that waits", () => {
  it("gives up on a host that no longer answers the handshake", async () => {
    const { result } = await commandOnSilentHost();
    await vi.advanceTimersByTimeAsync(40_000);
    expect((await result).message).toMatch(/does not answer/);
  });

  it("goes on for as long as the host does answer it", async () => {
    const { result, command, nextConnection } = await commandOnSilentHost();
    for (let check = 0; check < 10; check++) {
      vi.advanceTimersByTime(10_000);
      const handshake = await nextConnection();
      await once(handshake.end(`${JSON.stringify(ANSWER)}\n`), "close");
      await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    }
    command.end(`${JSON.stringify(ANSWER)}\n`);
    expect(await result).toEqual(ANSWER);
  });
});
