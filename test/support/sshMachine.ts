/** Another machine, as far as ssh can tell: a real sshd on loopback, with its own keys, config, port and home. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import which from "which";
import { type ScratchEmber, scratchEmber } from "./scratchEmber.ts";

const SSH = which.sync("ssh", { nothrow: true });
const SSHD = which.sync("sshd", { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });

export const hasSshd = process.platform !== "win32" && SSH !== null && SSHD !== null;

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port as number;
}

function makeKey(file: string, passphrase = ""): string {
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-a", "1", "-C", "", "-N", passphrase, "-f", file]);
  return readFileSync(`${file}.pub`, "utf8");
}

async function startSshd(folder: string, environment: Record<string, string>): Promise<number> {
  const probe = createServer();
  const port = await listening(probe);
  await once(probe.close(), "close");

  const variables = Object.entries(environment).map(([name, value]) => `"${name}=${value}"`);
  const config = [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${join(folder, "host_key")}`,
    `AuthorizedKeysFile ${join(folder, "authorized_keys")}`,
    `SetEnv ${variables.join(" ")}`,
    ...["PidFile none", "StrictModes no", "PermitUserRC no", "UsePAM no", "PasswordAuthentication no"],
    ...["KbdInteractiveAuthentication no", "PermitRootLogin prohibit-password"],
  ];
  writeFileSync(join(folder, "sshd_config"), config.join("\n"));
  if (process.getuid?.() === 0) {
    // As root it wants this empty folder, which its service would make.
    mkdirSync("/run/sshd", { recursive: true });
  }

  const sshd = spawn(SSHD, ["-D", "-e", "-f", join(folder, "sshd_config")], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  onTestFinished(() => void sshd.kill());
  let log = "";
  await new Promise((resolve, reject) => {
    sshd.once("exit", () => reject(new Error(`sshd did not start: ${log}`)));
    sshd.stderr.on("data", (chunk) => {
      log += chunk;
      return log.includes("Server listening") && resolve(undefined);
    });
  });
  return port;
}

/** The network between the two, which a test can cut. */
async function startCable(sshdPort: number) {
  const sockets = new Set<Socket>();
  let isPlugged = true;
  const server = createServer((near) => {
    if (!isPlugged) {
      near.destroy();
      return;
    }
    const far = connect(sshdPort, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.pipe(to);
      from.on("error", () => to.destroy()).on("close", () => sockets.delete(from));
    }
  });

  function cut() {
    isPlugged = false;
    for (const socket of sockets) {
      socket.destroy();
    }
  }
  onTestFinished(() => {
    cut();
    server.close();
  });

  return {
    port: await listening(server),
    cut,
    /** Nothing passes, and neither end is told: a laptop that has left its network. */
    stall() {
      for (const socket of sockets) {
        socket.unpipe().pause();
      }
    },
    mend() {
      isPlugged = true;
    },
  };
}

export interface MachineOptions {
  /** By default a new one, in which Ember has never run. */
  there?: ScratchEmber;
  /** Of the user's key. */
  passphrase?: string;
  isHostKeyKnown?: boolean;
}

/**
 * `here` reaches it as `buildbox`, and through a jump host as `inner`. ssh reads the config of the user's real
 * home whatever `HOME` says, so the `ssh` on `here`'s `PATH` is the system's with `-F`.
 */
export async function sshMachine(
  here: Pick<ScratchEmber, "root" | "bin">,
  { there = scratchEmber(), passphrase, isHostKeyKnown = true }: MachineOptions = {},
) {
  const folder = join(here.root, "ssh");
  mkdirSync(folder);
  mkdirSync(here.bin, { recursive: true });
  const hostKey = makeKey(join(folder, "host_key"));
  writeFileSync(join(folder, "authorized_keys"), makeKey(join(folder, "user_key"), passphrase));
  const knownHosts = join(folder, "known_hosts");
  writeFileSync(knownHosts, isHostKeyKnown ? `buildbox ${hostKey}` : "");

  // Finishers run last first, so the cable is cut by then, and no link starts this host again.
  onTestFinished(there.dispose);
  const sshdPort = await startSshd(folder, there.environment);
  const cable = await startCable(sshdPort);

  const config = join(folder, "config");
  const lines = [
    ...["Host inner", "ProxyJump buildbox", `Port ${sshdPort}`],
    ...[
      "Host *",
      "HostName 127.0.0.1",
      `Port ${cable.port}`,
      `User ${userInfo().username}`,
      "HostKeyAlias buildbox",
    ],
    ...[`IdentityFile ${join(folder, "user_key")}`, "IdentitiesOnly yes", "IdentityAgent none"],
    ...[`UserKnownHostsFile ${knownHosts}`, "GlobalKnownHostsFile /dev/null", "UpdateHostKeys no"],
  ];
  writeFileSync(config, `${lines.join("\n")}\n`);
  writeFileSync(join(here.bin, "ssh"), `#!/bin/sh\nexec '${SSH}' -F '${config}' "$@"\n`, { mode: 0o755 });
  for (const ember of [here, there]) {
    for (const program of ["tar", "gzip"]) {
      symlinkSync(which.sync(program), join(ember.bin, program));
    }
  }
  return { there, cable, config, knownHosts, otherKey: () => makeKey(join(folder, "other_key")) };
}
