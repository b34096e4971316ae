import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import which from "which";
import { Ledger } from "../../layers/Processes/Ledger.ts";
import { startTimesOn } from "../../layers/Processes/startTime.ts";
import { isRunning } from "../../src/client/isRunning.ts";
import { folderWith, writeFiles } from "../support/folderWith.ts";
import { git, makeClonedRepository } from "../support/repository.ts";
import { type Host, isLinux, startedHost, until } from "./support/host.ts";

const STUBBORN = "trap '' HUP TERM; echo $$ up; exec sleep 600";

function endAfterTest(pid: number): number {
  onTestFinished(() => void (isRunning(pid) && process.kill(pid, "SIGKILL")));
  return pid;
}

/** A process of nobody's, with a session of its own as a pane's first one has. */
function bystander() {
  const child = spawn("sleep", ["600"], { detached: true, stdio: "ignore" });
  endAfterTest(child.pid);
  return child;
}

async function startJob(host: Host, ...command: string[]): Promise<number> {
  const { id } = await host.call("new", { command });
  await host.shows(id, " up");
  return endAfterTest(Number.parseInt((await host.call("read", { session: id })).text, 10));
}

describe.runIf(isLinux)("the host that follows a killed one", () => {
  it("ends what survived, and spares a process that has taken a recorded pid", async () => {
    const { ember, host } = await startedHost(onTestFinished);
    const [env, setsid] = [which.sync("env"), which.sync("setsid")];
    const survivors = {
      // Only its pid and start time tell whose it is.
      unmarked: await startJob(host, env, "-i", "/bin/sh", "-c", STUBBORN),
      // Its parent dies with the terminal, so only its mark does.
      detached: await startJob(host, "sh", "-c", `"$0" --fork sh -c "$1"; sleep 600`, setsid, STUBBORN),
      hook: 0,
    };
    const replaced = await startJob(host, "sh", "-c", "echo $$ up; exec sleep 600");

    const project = makeClonedRepository(ember.userHome).repository;
    const noted = join(ember.root, "hook.pid");
    git(project, "switch", "--create", "fix");
    writeFiles(project, {
      "new.txt": "New.\n",
      ".git/hooks/pre-commit": `#!/bin/sh\necho $$ > '${noted}'\nexec sleep 600\n`,
    });
    const committing = Promise.allSettled([host.call("review commit", { message: "Add" }, project)]);
    await until(() => existsSync(noted) && readFileSync(noted, "utf8").endsWith("\n"));
    survivors.hook = endAfterTest(Number(readFileSync(noted, "utf8")));

    await host.kill();
    await committing;
    await until(() => !isRunning(replaced));
    const living = () => Object.keys(survivors).filter((name) => isRunning(survivors[name]));
    expect(living()).toEqual(["unmarked", "detached", "hook"]);

    // No test can choose the pid that a process gets, so the entry is given the stranger's.
    const stranger = bystander().pid;
    const ledger = join(ember.emberHome, "processes");
    const entry = readdirSync(ledger).find((name) => name.includes(`_${replaced}_`));
    renameSync(join(ledger, entry), join(ledger, entry.replace(`_${replaced}_`, `_${stranger}_`)));

    await host.start();
    expect(living()).toEqual([]);
    expect(isRunning(stranger)).toBe(true);
    expect(await host.call("list")).toHaveLength(3);
    expect(existsSync(join(project, ".git", "index.lock"))).toBe(false);

    await ember.text("host", "stop");
    expect(readdirSync(ledger)).toEqual([]);
  });
});

describe.skipIf(process.platform === "win32").each([...new Set([process.platform, "darwin"])])(
  "a ledger with the start times of %s",
  (platform) => {
    const startTimes = startTimesOn(platform);

    it("leaves the children of an owner that runs, and ends them once it has gone", async () => {
      const folder = folderWith({});
      const [owner, child] = [bystander(), bystander()];
      const earlier = new Ledger(folder, startTimes);
      await earlier.record(owner.pid, "owner");
      await earlier.record(child.pid, "owner.child");

      await new Ledger(folder, startTimes).endStrays();
      expect([isRunning(child.pid), readdirSync(folder).length]).toEqual([true, 2]);

      owner.kill();
      await once(owner, "exit");
      await new Ledger(folder, startTimes).endStrays();
      expect([isRunning(child.pid), readdirSync(folder).length]).toEqual([false, 0]);
    });

    it("ends nothing by the pids of another boot or machine", async () => {
      const folder = folderWith({});
      const [owner, child] = [bystander(), bystander()];
      const elsewhere = new Ledger(folder, { ...startTimes, realm: "elsewhere" });
      await elsewhere.record(owner.pid, "owner");
      await elsewhere.record(child.pid, "owner.child");
      owner.kill();
      await once(owner, "exit");

      await new Ledger(folder, startTimes).endStrays();
      expect([isRunning(child.pid), readdirSync(folder).length]).toEqual([true, 0]);
    });
  },
);
