/** What must hold before a loop changes a checkout. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { AgentCatalog } from "../../services/AgentCatalog.ts";
import { Git } from "../../services/Git.ts";
import { HostLink } from "../../services/HostLink.ts";
import type { StartRequest } from "../../services/Loop.ts";
import { Processes } from "../../services/Processes.ts";
import { agents } from "../../src/agents/list.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import type { LoopConfig } from "../../src/domain/loop/config.ts";
import type { LoopWorkspace } from "../../src/domain/loop/run/activity.ts";
import { among } from "../../src/domain/loop/run/changes.ts";
import type { Terms } from "../../src/domain/loop/run/journal.ts";
import { LOOP_VARIABLE } from "../../src/domain/process/variables.ts";
import { notInstalled } from "../../src/domain/run/errors.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { someOf } from "../../src/domain/workspace/names.ts";
import { ALL_BUT_OWN, Checkout } from "./Checkout.ts";
import { refusal } from "./disk.ts";
import type { JournalStore } from "./JournalStore.ts";

const HALF_DONE = {
  MERGE_HEAD: "merge",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

/** It marks all that a loop started in this checkout starts. */
function loopMark(origin: string): string {
  return `loop-${createHash("sha256").update(origin).digest("hex").slice(0, 16)}`;
}

export const openCheckout = Effect.fnUntraced(function* (origin: string, workspace: LoopWorkspace | null) {
  const git = yield* Git;
  const root = workspace?.path ?? origin;
  const repository = yield* git.find(root);
  if (repository?.root !== root) {
    return yield* refusal(
      `${oneLine(root)} is no longer a git checkout. Restore it, or run \`ember reset\`.`,
    );
  }

  // They may hold secrets, so no journal keeps them.
  const variables =
    workspace && (yield* (yield* HostLink).run("loop variables", { workspace: workspace.id }));
  const environment = {
    ...(yield* (yield* Processes).environment()),
    ...variables,
    [LOOP_VARIABLE]: loopMark(origin),
  };
  return new Checkout(git, repository, environment);
});

const installed = Effect.fnUntraced(function* (id: string | undefined) {
  const catalog = yield* AgentCatalog;
  const agent = yield* catalog.choose(id);
  return (yield* catalog.locate(agent)) === undefined ? yield* notInstalled(agent, process.platform) : agent;
});

/** An agent that cannot be held to reading is judged by another. */
const evaluatorFor = Effect.fnUntraced(function* (agent: Agent, named: string | undefined) {
  const catalog = yield* AgentCatalog;
  const wanted = named === undefined ? agent : yield* installed(named);
  for (const candidate of named === undefined ? [wanted, ...agents] : [wanted]) {
    if (candidate.capabilities.readOnly.has && (yield* catalog.locate(candidate)) !== undefined) {
      return candidate;
    }
  }
  return yield* refusal(
    `${wanted.name} cannot be the evaluator: ${wanted.capabilities.readOnly.note}. Install another agent, and name it with --evaluator.`,
  );
});

export const termsFor = Effect.fnUntraced(function* (config: LoopConfig, request: StartRequest) {
  const { type, model } = config.runner;
  const agent = yield* installed(request.agent ?? type ?? undefined);
  const evaluator = yield* evaluatorFor(agent, request.evaluator);
  const isModelsAgent = request.agent === undefined || type?.trim().toLowerCase() === agent.id;
  const terms: Terms = {
    config,
    agent: agent.id,
    evaluator: evaluator.id,
    model: (isModelsAgent && model) || null,
  };
  return { terms, agent, evaluator };
});

/** Only the host knows of other agents, so one in another terminal app is not seen. */
export const refuseOtherAgents = Effect.fnUntraced(function* (root: string) {
  const host = yield* HostLink;
  const git = yield* Git;
  const sessions = (yield* host.isRunning) ? yield* Effect.orElseSucceed(host.run("list", {}), () => []) : [];
  for (const { agent, state, cwd, name, isCaller } of sessions) {
    if (agent !== null && state !== "exited" && !isCaller && (yield* git.find(cwd))?.root === root) {
      return yield* refusal(
        `Another agent is live in ${oneLine(root)}, in the session "${oneLine(name, 60)}", and the loop would commit its edits. Close it, or use --workspace.`,
      );
    }
  }
});

export const refuseHalfDone = Effect.fnUntraced(function* (gitFolder: string) {
  const found = Object.entries(HALF_DONE).find(([file]) => existsSync(join(gitFolder, file)));
  if (found !== undefined) {
    return yield* refusal(`A git ${found[1]} is under way here. Finish or abort it first.`);
  }
});

export const refuseNameless = Effect.fnUntraced(function* (checkout: Checkout) {
  if ((yield* checkout.ask(["var", "GIT_COMMITTER_IDENT"])) === undefined) {
    return yield* refusal(
      "Git does not know who you are, so the loop cannot commit. Set user.name and user.email with `git config`.",
    );
  }
});

export function hasCommit(checkout: Checkout) {
  return Effect.map(checkout.ask(["rev-parse", "--verify", "--quiet", "HEAD"]), (head) => head !== undefined);
}

/** Stashing the files, or leaving them behind for a workspace, would have the agent start from nothing. */
export function neverCommitted(paths: ReadonlyArray<string>) {
  return refusal(
    `This repository has no commit yet, so the loop would start without ${oneLine(someOf(paths))}. Commit your files first.`,
  );
}

/** It is empty, for a slice to be reverted to. */
export const makeFirstCommit = Effect.fnUntraced(function* (checkout: Checkout) {
  const index = yield* checkout.temporaryIndex("empty");
  yield* checkout.commit("[ember] Start", { index, isSigned: true });
}, Effect.scoped);

export const dirtIn = Effect.fnUntraced(function* (checkout: Checkout, store: JournalStore) {
  const isLeftover = among(yield* store.leftovers(null));
  const changes = yield* checkout.changes();
  const paths = changes
    .filter(({ path, isUntracked }) => !(isUntracked && isLeftover(path)))
    .map(({ path }) => path);
  const submodules = yield* checkout.editedSubmodules();
  return [...paths.filter((path) => !submodules.includes(`${path}/`)), ...submodules];
});

export function dirtyTree(paths: ReadonlyArray<string>) {
  return refusal(
    `The working tree is dirty, with uncommitted changes in ${oneLine(someOf(paths))}. Commit them, stash them with --clean, or use --workspace.`,
  );
}

/** Stashes in the checkout or in one of its submodules. Gives the stash, if there was anything to put in one. */
const stashIn = Effect.fnUntraced(function* (
  checkout: Checkout,
  folder: string,
  paths: ReadonlyArray<string>,
) {
  const newest = checkout.ask(["-C", folder, "rev-parse", "--verify", "--quiet", "refs/stash"]);
  const before = yield* newest;
  const options = ["--quiet", "--include-untracked", "--message=Before Ember's loop"];
  yield* checkout.text(["-C", folder, "stash", "push", ...options, ...paths]);
  const made = yield* newest;
  return made === before ? undefined : made?.slice(0, 10);
});

/** Gives how to get the work back. */
export const stash = Effect.fnUntraced(function* (
  checkout: Checkout,
  store: JournalStore,
  dirt: ReadonlyArray<string>,
) {
  const made = yield* stashIn(checkout, ".", ALL_BUT_OWN);
  const ways = made === undefined ? [] : [`To get it back: git stash pop (it is the stash ${made}).`];
  for (const submodule of yield* checkout.editedSubmodules()) {
    const inside = yield* stashIn(checkout, submodule, []);
    if (inside !== undefined) {
      ways.push(
        `In the submodule ${oneLine(submodule)}, run git stash pop there (it is the stash ${inside}).`,
      );
    }
  }
  const advice = ways.join(" ");

  const left = yield* dirtIn(checkout, store);
  if (left.length > 0) {
    const rest = advice === "" ? "" : ` The rest is stashed. ${advice}`;
    return yield* refusal(`Git cannot stash ${oneLine(someOf(left))}. Commit or ignore that.${rest}`);
  }
  return `Your uncommitted work in ${someOf(dirt)} is stashed. ${advice}`;
});
