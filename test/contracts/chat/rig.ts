/** The real host in this process, with one agent's CLI or its stand-in, and a scripted model on loopback. */
import { mkdirSync, realpathSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { liveLayers } from "../../../layers/Live.ts";
import { distribution } from "../../../scripts/build/paths.ts";
import { clis } from "../../agents/rig/clis.ts";
import { startScriptedModel } from "../../agents/rig/scriptedModel.ts";
import { startHarness } from "../../harness.ts";
import { folderWith, writeFiles } from "../../support/folderWith.ts";
import { git, makeRepository } from "../../support/repository.ts";
import type { ChatRow } from "./rows.ts";

const TESTS = join(import.meta.dirname, "..", "..");

/** `real` is the pinned CLI, which only `test:agents` may start. */
export type Cast = "standIn" | "real";

export interface ChatRigOptions {
  /** The user's own settings allow everything. By default they ask before a command or a write. */
  permissive?: boolean;
  trusted?: boolean;
  signedIn?: boolean;
  /** False keeps git's folder out of the project. That spares each turn its checkpoint, which is most of its cost. */
  checkpoints?: boolean;
  /** Committed in the project. */
  files?: Record<string, string>;
  /** In the user's home. */
  homeFiles?: Record<string, string>;
  environment?: Record<string, string>;
}

export type ChatRig = Awaited<ReturnType<typeof chatRig>>;

function install({ agent, standIn }: ChatRow, cast: Cast, home: string) {
  if (cast === "real") {
    mkdirSync(join(home, "bin"));
    symlinkSync(realpathSync(join(TESTS, "agents", "node_modules", ".bin", agent)), join(home, "bin", agent));
  } else {
    const program = join(TESTS, "fakes", "chat", standIn);
    writeFiles(home, { [`bin/${agent}`]: `#!/bin/sh\nexec '${process.execPath}' '${program}' "$@"\n` });
  }
}

export async function chatRig(row: ChatRow, cast: Cast, options: ChatRigOptions = {}) {
  const { permissive = false, trusted = true, signedIn = true, checkpoints = true } = options;
  const { agent } = row;
  const model = await startScriptedModel();
  onTestFinished(() => model.close());

  const home = folderWith();
  const project = makeRepository(join(home, "project"), options.files);
  const gitFolder = checkpoints ? join(project, ".git") : join(home, "project.git");
  renameSync(join(project, ".git"), gitFolder);
  const url = model.urlFor(agent);
  install(row, cast, home);
  const environment = {
    ...clis[agent].prepare({ home, project, url, permissionPrompts: !permissive, trusted, signedIn }),
    ...(permissive ? row.permitEverything?.({ home, project }) : {}),
    STAND_IN_MODEL: url,
    ...options.environment,
  };
  writeFiles(home, options.homeFiles ?? {});

  let host = await startHarness({
    userHome: home,
    distribution,
    environment,
    realClock: true,
    layers: { Pty: liveLayers.Pty },
    config: { agents: { permission: "trusted" } },
  });

  const patience = cast === "real" ? { timeout: 120_000, interval: 100 } : { timeout: 30_000, interval: 10 };
  const eventually = <Value>(read: () => Value | Promise<Value>) => expect.poll(read, patience);

  function chatOf(id: string) {
    const run = (command: string, input: object = {}) => host.run(command, { session: id, ...input });
    const page = () => run("chat entries");
    const entries = async (kind?: string) =>
      (await page()).entries.filter((entry) => kind === undefined || entry.kind === kind);

    /** Waits for that turn's end, and gives its entries. */
    async function ended(turn: number) {
      const isOver = ({ entries: all, state }) =>
        all.some((entry) => entry.kind === "end" && entry.turn === turn) ||
        (state.error && state.turns < turn);
      await eventually(async () => {
        const now = await page();
        return isOver(now) ? "over" : JSON.stringify(now);
      }).toBe("over");
      return (await entries()).filter((entry) => entry.turn === turn);
    }

    /** Gives the number of the turn that it begins. */
    async function send(text: string, input: object = {}): Promise<number> {
      const { turns } = (await page()).state;
      await run("chat send", { text, ...input });
      return turns + 1;
    }

    /** Waits for an entry that asks the user. */
    async function asked() {
      await eventually(async () => {
        const now = await page();
        return now.state.asking.length > 0 ? "asked" : JSON.stringify(now);
      }).toBe("asked");
      const { entries: all, state } = await page();
      return all.find((entry) => entry.id === state.asking[0]);
    }

    return {
      id,
      run,
      entries,
      ended,
      send,
      asked,
      state: async () => (await page()).state,
      card: () => host.card(id),
      /** A whole turn that asks nothing. */
      say: async (text: string, input: object = {}) => ended(await send(text, input)),
    };
  }

  return {
    model,
    home,
    project,
    tools: clis[agent].tools,
    eventually,
    chatOf,
    host: () => host,
    chat: async (input: object = {}) =>
      chatOf((await host.run("chat new", { agent, dir: project, ...input })).id),
    /** What has changed in the project since its commit. */
    changes: () => git(project, `--git-dir=${gitFolder}`, "status", "--porcelain", "--ignored"),
    /** All that the model was told in the last request of the turn whose prompt holds `text`. */
    told: (text: string) => JSON.stringify(model.turns(text).at(-1)?.entries ?? []),
    async restart() {
      host = await host.restart();
    },
  };
}

/** The words of a turn's replies. */
export function replyOf(entries): string {
  return entries
    .filter(({ kind }) => kind === "text")
    .map(({ text }) => text)
    .join("\n");
}

export const ofKind = (entries, kind: string) => entries.filter((entry) => entry.kind === kind);

export const usageOf = async (rig: ChatRig) => (await rig.host().run("usage")).sessions[0];
