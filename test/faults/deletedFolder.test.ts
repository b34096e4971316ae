import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { makeRepository } from "../support/repository.ts";
import { standInChat } from "../support/standInChat.ts";
import { expectClear, hostOf, refusalOf } from "./support/host.ts";
import { openPage } from "./support/page.ts";
import { windowAccess } from "./support/window.ts";

test("a deleted working folder is named, and every session carries on", async () => {
  const { ember, model, project, dispose } = await standInChat({ "src/cart.js": "export default 1;\n" });
  onTestFinished(dispose);
  model.on("Say hello", { text: "Hello there." });
  const host = hostOf(ember);
  await host.start();
  const other = await host.shell({ name: "other", dir: makeRepository(join(ember.userHome, "other")) });
  const session = await host.shell({ name: "api", dir: project });
  const { id: chat } = await host.call("chat new", { dir: project, agent: "claude" });
  await host.call("map new", { name: "shop", path: [project], noAgent: true });
  await host.call("workspace new", { name: "task", project });
  await host.call("focus", { session });
  const window = await openPage(host);
  await (await (await windowAccess(host)).control()).watch({ topic: "review", session });

  rmSync(project, { recursive: true });
  const needingIt = {
    new: {},
    "chat new": { agent: "claude" },
    split: { direction: "right", session },
    "checkpoint create": { session },
    "review files": { session },
    "map refresh": { name: "shop" },
    "workspace archive": { workspace: "task" },
  };
  for (const [command, input] of Object.entries(needingIt)) {
    const refusal = await refusalOf(host.call(command, input, project));
    expect(refusal).toContain(project);
    expectClear(refusal, /does not exist|ENOENT|no longer/, /Create it|Bring it back|Put that back/);
  }
  await host.expectEcho(session);
  await host.expectEcho(other);

  await ember.text("host", "restart");
  await host.shows(session, "$");
  await host.expectEcho(session);
  await window.waitForText(/shop does not exist/);
  const brief = { session: chat, brief: "Say hello", wait: true, timeout: 60 };
  expectClear(await refusalOf(host.call("send", brief)), /shop does not exist/, /Create it/);
  expect(host.log()).toBe("");
});
