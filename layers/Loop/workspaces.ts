/** A loop's worktrees. They are the host's, so these start one if none is running. */
import * as Effect from "effect/Effect";
import { HostLink } from "../../services/HostLink.ts";
import { LoopFiles } from "../../services/LoopFiles.ts";
import { withoutExtension } from "../../src/domain/loop/prd/ids.ts";
import type { LoopWorkspace } from "../../src/domain/loop/run/activity.ts";
import { workspaceBranches } from "../../src/domain/loop/run/choose.ts";
import type { LoopState } from "../../src/domain/loop/state.ts";
import { branchFor, freeBranch } from "../../src/domain/workspace/names.ts";
import type { Workspace } from "../../src/domain/workspace/workspace.ts";
import { openCheckout } from "./admission.ts";
import type { Checkout } from "./Checkout.ts";
import { refusal } from "./disk.ts";
import type { Run } from "./Run.ts";
import type { Lane } from "./takeSlice.ts";

const SETUP_POLL_MILLISECONDS = 250;

function summary({ id, name, path, branch, port }: Workspace): LoopWorkspace {
  return { id, name, path, branch, port };
}

/** Those whose work HEAD lacks. A squashed one would merge as no change. One that is gone is taken for merged. */
export const unmergedBranches = Effect.fnUntraced(function* (checkout: Checkout, state: LoopState) {
  const isUnmerged = Effect.fnUntraced(function* (branch: string) {
    const tip = yield* checkout.ask(["rev-parse", "--verify", "--quiet", `refs/heads/${branch}`]);
    if (tip === undefined || (yield* checkout.holds("HEAD", tip))) {
      return false;
    }
    const merged = yield* checkout.ask(["merge-tree", "--write-tree", "HEAD", tip]);
    return merged !== (yield* checkout.text(["rev-parse", "HEAD^{tree}"]));
  });
  return new Set(yield* Effect.filter(workspaceBranches(state), isUnmerged)) as ReadonlySet<string>;
});

/** The workspaces of earlier loops that can be gone on with, by branch. */
export const openWorkspaces = Effect.fnUntraced(function* (origin: Checkout, unmerged: ReadonlySet<string>) {
  const all = unmerged.size === 0 ? [] : yield* (yield* HostLink).run("workspace list", {});
  const open = all.filter(
    ({ branch, project, isMissing }) => unmerged.has(branch) && project === origin.project && !isMissing,
  );
  return new Map(open.map((workspace) => [workspace.branch, summary(workspace)]));
});

/** It is cut from HEAD, and not from the remote's branch: the PRD was written for the code that is here. */
const create = Effect.fnUntraced(function* (run: Run, origin: Checkout, prdFile: string) {
  const host = yield* HostLink;
  const head = yield* origin.head();
  const taken = yield* origin.list([
    "for-each-ref",
    "--format=%(refname:lstrip=2)",
    "refs/heads",
    "refs/remotes",
  ]);
  const names = taken.flatMap((name) => [name, name.slice(name.indexOf("/") + 1)]);
  const branch = freeBranch(branchFor(`loop-${withoutExtension(prdFile).replaceAll("/", "-")}`), names);
  const base = head.branch?.replace("refs/heads/", "");

  yield* origin.text(["branch", "--no-track", "--", branch, head.commit]);
  let workspace = yield* Effect.tapError(
    host.run("workspace new", { branch, project: origin.root, ...(base && { base }) }),
    () => Effect.ignore(origin.text(["update-ref", "-d", `refs/heads/${branch}`, head.commit])),
  );
  run.workspaces.push(summary(workspace));

  const deadline = run.milliseconds() + run.facts.terms.config.checks.timeoutMs;
  while (workspace.setup === "running" && run.milliseconds() < deadline) {
    yield* Effect.sleep(SETUP_POLL_MILLISECONDS);
    workspace = yield* host.run("workspace show", { workspace: workspace.id });
  }
  // Every check would be red in pre-flight, and so prove nothing.
  if (workspace.setup === "running" || workspace.setup === "failed") {
    const fault = workspace.setup === "failed" ? "failed" : "did not finish";
    return yield* refusal(
      `The setup script of the workspace ${workspace.name} ${fault}. See its session in the window.`,
    );
  }
  if (workspace.needsTrust) {
    yield* run.warn(
      `The scripts of ${workspace.name} are not trusted, so its setup has not run. See \`ember workspace trust --help\`.`,
    );
  }
  return summary(workspace);
});

export const enterWorkspace = Effect.fnUntraced(function* (
  run: Run,
  origin: Checkout,
  prdFile: string,
  earlier: LoopWorkspace | undefined,
) {
  const workspace = earlier ?? (yield* create(run, origin, prdFile));
  if (earlier !== undefined) {
    run.workspaces.push(earlier);
    yield* (yield* HostLink).run("workspace move", { workspace: earlier.id, status: "in-progress" });
  }
  yield* (yield* LoopFiles).copyInto(origin.root, workspace.path);
  yield* run.tell("notice", null, `Working in the workspace ${workspace.name}, at ${workspace.path}.`);
  return { checkout: yield* openCheckout(origin.root, workspace), workspace } satisfies Lane;
});

export const leaveInReview = Effect.fnUntraced(function* (run: Run, { id, name }: LoopWorkspace) {
  yield* Effect.catch(
    (yield* HostLink).run("workspace move", { workspace: id, status: "in-review" }),
    ({ message }) => run.warn(`${name} could not be moved to In review. ${message}`),
  );
});
