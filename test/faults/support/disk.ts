/** A scratch Ember whose home, notes and project are on a small disk, in a mount namespace of its own. */
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { distribution } from "../../../scripts/build/paths.ts";
import { makeRepository } from "../../support/repository.ts";
import { type CommandRun, scratchEmber } from "../../support/scratchEmber.ts";
import { hostOf } from "./host.ts";

const UNSHARE = ["--map-root-user", "--mount"];
const SIZE = "16m";

/** Why no such disk can be had here, if none can. */
export function whyNoDisk(): string | undefined {
  const trial = spawnSync("unshare", [...UNSHARE, "mount", "-t", "tmpfs", "ember", "/mnt"], {
    encoding: "utf8",
  });
  return trial.status === 0
    ? undefined
    : `No tmpfs can be mounted in a namespace here: ${trial.error?.message ?? trial.stderr.trim()}`;
}

export async function emberOnSmallDisk(onFinished: (cleanUp: () => Promise<void>) => void) {
  const scratch = scratchEmber();
  const disk = join(scratch.root, "disk");
  mkdirSync(disk);
  // The namespace lasts until this process closes the keeper's input.
  const script = `mount -t tmpfs -o size=${SIZE} ember "$0" && echo mounted && exec cat`;
  const keeper = spawn("unshare", [...UNSHARE, "sh", "-c", script, disk]);
  await once(keeper.stdout, "data");

  const enter = ["--target", `${keeper.pid}`, "--user", "--mount", "--preserve-credentials"];
  const inside = (...command: string[]) => execFileSync("nsenter", [...enter, ...command]);
  /** The name by which this process reaches a file of the namespace. */
  const outside = (path: string) => `/proc/${keeper.pid}/root${path}`;

  const places = { home: join(disk, "ember"), notes: join(disk, "notes"), project: join(disk, "shop") };
  const environment = { ...scratch.environment, EMBER_HOME: places.home, EMBER_NOTES_DIR: places.notes };
  cpSync(makeRepository(join(scratch.root, "shop")), outside(places.project), { recursive: true });
  // A host's copy of the build and of Node is larger than the disk.
  mkdirSync(join(scratch.root, "runtime"));
  mkdirSync(outside(places.home));
  symlinkSync(join(scratch.root, "runtime"), outside(join(places.home, "runtime")));

  function run(words: string[], { env = {} } = {}): Promise<CommandRun> {
    const cli = [
      which.sync("env"),
      "--chdir",
      places.project,
      process.execPath,
      join(distribution, "cli.js"),
    ];
    return new Promise((resolve) => {
      execFile(
        which.sync("nsenter"),
        [...enter, ...cli, ...words],
        { env: { ...environment, ...env } },
        (error, stdout, stderr) => resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
      );
    });
  }

  onFinished(async () => {
    await run(["host", "stop"]);
    keeper.stdin.end();
    await scratch.dispose();
  });

  const ballast = outside(join(disk, "ballast"));
  return {
    ...places,
    host: hostOf({ ...scratch, emberHome: outside(places.home), environment, run }),
    run: (...words: string[]) => run(words),
    outside,

    fill(): void {
      try {
        while (true) {
          appendFileSync(ballast, Buffer.alloc(1024 * 1024));
        }
      } catch (error) {
        if (error.code !== "ENOSPC") {
          throw error;
        }
      }
    },
    makeRoom: () => rmSync(ballast),

    /** It binds root too, which mode bits do not. Gives what undoes it. */
    makeReadOnly(folder: string): () => void {
      inside("mount", "--bind", "-o", "ro", folder, folder);
      return () => void inside("umount", "--lazy", folder);
    },
  };
}
