import { describe, expect, it } from "vitest";
import { startHarness } from "../harness.ts";

describe("a script", () => {
  it("finds text that a flood carries away between two looks, though coloured and cut in two", async () => {
    const harness = await startHarness({ realClock: true });
    const { id, program } = await harness.session();
    const waiting = harness.run("wait", { session: id, text: "server ready", timeout: 20 });
    await harness.run("read", { session: id });

    program.print("server \x1b[32mre");
    program.print(`ady\x1b[0m\r\n${"noise\r\n".repeat(5000)}`);
    await expect(waiting).resolves.toHaveProperty("state");
  });

  it("does not take text that was printed and never shown", async () => {
    const harness = await startHarness({ realClock: true });
    const { id, program } = await harness.session();
    const waiting = harness.run("wait", { session: id, text: "ready", timeout: 0.5 });
    await harness.run("read", { session: id });

    program.print("ready\r\x1b[Kstarting");
    await expect(waiting).rejects.toMatchObject({ kind: "timeout" });
  });

  it("types into an agent one command at a time", async () => {
    const harness = await startHarness({ realClock: true, files: { "bin/claude": "#!/bin/sh\n" } });
    const { id, program } = await harness.session({ agent: "claude" });
    await Promise.all([
      harness.run("type", { session: id, text: "one", enter: true }),
      harness.run("type", { session: id, text: "two", enter: true }),
      harness.run("key", { session: id, keys: ["y", "enter"] }),
    ]);
    expect(program.input.split("\r").sort()).toEqual(["", "one", "two", "y"]);
  });
});
