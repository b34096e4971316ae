/** The commands for other machines that need this process's terminal, or its standard streams. */
import { connect } from "node:net";
import { createInterface } from "node:readline/promises";
import type { Answer, HostClient } from "../client/hostClient.ts";
import { ClientError, hostAddress } from "../client/hostSocket.ts";
import type { LocalRequest } from "../domain/host/localProtocol.ts";
import type { Machine, SshPrompt } from "../domain/remote/machine.ts";
import { reasonOf } from "../domain/text/reasonOf.ts";
import { readSecret } from "./readSecret.ts";

type Input = Readonly<Record<string, unknown>>;

/** Undefined if the person gave up. */
async function readLine(question: string): Promise<string | undefined> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return (await lines.question(question)).trim();
  } catch {
    process.stderr.write("\n");
    return undefined;
  } finally {
    lines.close();
  }
}

function readAnswer({ kind, text }: SshPrompt): Promise<string | undefined> {
  return kind === "confirm" ? readLine(`${text} `) : readSecret(`${text} `).catch(() => undefined);
}

async function agreesToInstall(name: string): Promise<boolean> {
  const answer = await readLine(`Ember is not installed on ${name}. Copy it into ~/.ember there? [Y/n] `);
  return answer !== undefined && /^(y|yes|)$/i.test(answer);
}

/** Runs a command that connects, and sees it through ssh's questions and the offer to install. */
export async function connectMachine(client: HostClient, command: string, input: Input): Promise<Answer> {
  const canAsk = process.stdin.isTTY === true;
  const isInstalling = command === "remote install";
  if (isInstalling && canAsk) {
    console.error("Copying Ember…");
  }

  const { install, ...rest } = input;
  let answer = await client.run(command, rest, true);
  for (;;) {
    const { name, state, reason, prompt } = answer.value as Machine;
    if (state === "connected") {
      return answer;
    }

    const mayInstall = state === "missing" && !isInstalling;
    if (prompt !== null && canAsk) {
      const typed = await readAnswer(prompt);
      answer = await client.run("remote reply", { name, prompt: prompt.id, answer: typed });
    } else if (mayInstall && (install === true || (canAsk && (await agreesToInstall(name))))) {
      return connectMachine(client, "remote install", { name });
    } else {
      throw new ClientError("failed", reason);
    }
  }
}

/** Joins ssh's standard streams to the host's socket. What goes wrong is told to the other machine. */
export async function serveLink(client: HostClient): Promise<Answer> {
  try {
    await client.start();
    const { token } = client;
    const request: LocalRequest = { kind: "link", ...(token !== undefined && { token }) };
    const socket = connect(hostAddress(client.installation.paths));
    socket.write(`${JSON.stringify(request)}\n`);
    process.stdin.pipe(socket).pipe(process.stdout, { end: false });
    await new Promise((resolve, reject) => socket.once("close", resolve).once("error", reject));
    return { value: {}, text: "" };
  } catch (error) {
    return { value: {}, text: JSON.stringify({ ok: false, message: reasonOf(error) }) };
  } finally {
    process.stdin.destroy();
  }
}
