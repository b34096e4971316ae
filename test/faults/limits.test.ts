// Input past each limit is refused by name. `unit/coverage.test.ts` sees that no limit lacks a row.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { refusalsInProcess } from "./limits/inProcess.ts";
import { openScene, type Scene } from "./limits/scene.ts";
import { refusalsByCli } from "./limits/throughCli.ts";

function expectNamed(name: string, said: string | string[]) {
  const figure = name.endsWith("Bytes") ? describeBytes(limits[name]) : limits[name];
  for (const message of [said].flat()) {
    const line = message.trim().replace(/(?<=\d),(?=\d{3})/g, "");
    expect(line).toMatch(new RegExp(`(?<![\\d/-])${figure}(?![\\d/-])`));
    expect(line).not.toMatch(/\n|hit a bug|x{300}/);
  }
}

describe.skipIf(process.platform === "win32")("the built CLI and host", () => {
  let scene: Scene;
  beforeAll(async () => {
    scene = await openScene();
  });
  afterAll(() => scene.ember.dispose());

  test.for(Object.entries(refusalsByCli))("refuse input past %s", async ([name, row]) => {
    expectNamed(name, await row(scene, limits[name]));
    await scene.host.expectEcho(scene.shell);
  });
});

describe.skipIf(process.platform === "win32")("the host in this process", () => {
  test.for(Object.entries(refusalsInProcess))("refuses input past %s", async ([name, row]) => {
    expectNamed(name, await row());
  });
});
