// Input past each limit is refused by name, or cut. `unit/coverage.test.ts` sees that no limit lacks a row.
import { afterAll, beforeAll, describe, test } from "vitest";
import { limits } from "../../src/domain/limits.ts";
import { cutsInWindow } from "./limits/inWindow.ts";
import { openScene, type Scene } from "./limits/scene.ts";
import { refusalsByCli } from "./limits/throughCli.ts";
import { expectKept, expectNamed } from "./limits/verdicts.ts";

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

  test.for(Object.entries(cutsInWindow))("take no more than %s in a window", async ([name, row]) => {
    expectKept(name, await row(scene, limits[name]));
  });
});
