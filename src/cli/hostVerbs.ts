/** The commands that are about the host itself, which the CLI runs in its own process. */

import type { Answer, HostClient } from "../client/hostClient.ts";
import { describeHost, RESTARTING } from "../domain/commands/hostReports.ts";
import { type Hello, isNewer } from "../domain/host/localProtocol.ts";

type Verb = (client: HostClient, input: Readonly<Record<string, unknown>>) => Promise<Answer>;

function status(hello: Hello | undefined): Answer {
  const value = { running: hello !== undefined, pid: hello?.pid ?? null, url: hello?.url ?? null };
  return { value, text: describeHost(value) };
}

function offerRestart(client: HostClient, hello: Hello | undefined): Hello | undefined {
  if (hello !== undefined && isNewer(client.installation.build, hello.build)) {
    console.error(
      "The host is an older build. `ember host restart` updates it, and ends what runs in its sessions.",
    );
  }
  return hello;
}

const open: Verb = async (client) => {
  const { paths, distribution } = client.installation;
  const newLink = async () => (await client.run("url", {})).text;
  offerRestart(client, await client.start());

  const { openWindow } = await import("./open/openWindow.ts");
  await openWindow({ paths, distribution, newLink, say: (line) => console.log(line) });
  return { value: {}, text: "" };
};

const restart: Verb = async (client) => {
  const { isSuperseded, restartFromOutside } = await import("../client/startHost.ts");
  if (client.token !== undefined || (await isSuperseded(client.installation))) {
    const before = await client.hello();
    await restartFromOutside(client.installation);
    return { ...status(before), text: RESTARTING };
  }
  await client.stop();
  return status(await client.start());
};

function connecting(command: string): Verb {
  return async (client, input) => (await import("./remoteVerbs.ts")).connectMachine(client, command, input);
}

export const hostVerbs: Readonly<Record<string, Verb>> = {
  open,
  version: async ({ installation: { build } }) => ({
    value: { version: build.version },
    text: build.version,
  }),
  "host start": async (client) => status(offerRestart(client, await client.start())),
  "host status": async (client) => status(offerRestart(client, await client.hello())),
  "host restart": restart,
  "todo check": async (client, input) => (await import("./followCheck.ts")).followCheck(client, input),
  "linear connect": async (client) => {
    const { readSecret } = await import("./readSecret.ts");
    return client.run("linear key", { key: await readSecret("Your Linear API key (it is not shown): ") });
  },
  "remote add": connecting("remote add"),
  "remote connect": connecting("remote connect"),
  "remote install": connecting("remote install"),
  "remote serve": async (client) => (await import("./remoteVerbs.ts")).serveLink(client),
  "host stop": async (client) => {
    await client.stop();
    return status(undefined);
  },
};
