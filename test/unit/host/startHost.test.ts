import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { startHost } from "../../../src/client/startHost.ts";
import { homePaths } from "../../../src/domain/host/homePaths.ts";
import { folderWith } from "../../support/folderWith.ts";

it("gives the cause, and does not retry, when the start lock can never be taken", async () => {
  const paths = homePaths(undefined, folderWith({}));
  // Permissions do not stop root. A stale lock that cannot be removed fails as a read-only folder does.
  const lock = join(paths.root, "start.lock");
  mkdirSync(lock, { recursive: true });
  writeFileSync(join(lock, "file"), "");
  utimesSync(lock, 0, 0);

  await expect(startHost({ paths })).rejects.toThrow(/Cannot start the host: ENOTEMPTY/);
});
