import { once } from "node:events";
import { existsSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { callHost, hostAddress } from "../../src/client/hostSocket.ts";
import { startHarness } from "../harness.ts";

describe.skipIf(process.platform === "win32")("the host's socket", () => {
  it("is made again, owner-only, each time it is deleted, and goes when the host stops", async () => {
    const harness = await startHarness({ realClock: true });
    const { paths } = harness.home;
    for (const _round of [1, 2]) {
      rmSync(hostAddress(paths));
      await expect
        .poll(() => callHost(paths, { kind: "hello" }), { timeout: 20_000 })
        .toMatchObject({ ok: true });
      expect(statSync(hostAddress(paths)).mode & 0o777).toBe(0o600);
    }
    await harness.stop();
    expect(existsSync(hostAddress(paths))).toBe(false);
  });

  it("is left alone once it is another host's", async () => {
    const harness = await startHarness();
    const address = hostAddress(harness.home.paths);
    rmSync(address);
    const other = createServer().listen(address);
    onTestFinished(() => void other.close());
    await once(other, "listening");

    await harness.stop();
    expect(existsSync(address)).toBe(true);
  });
});
