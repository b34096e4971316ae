/** A loop's worktrees. They are the host's, so these start one if none is running. */
import * as Effect from "effect/Effect";
import { HostLink } from "../../services/HostLink.ts";
import { LoopFiles } from "../../services/LoopFiles.ts";
import { LoopRuns } from "../../services/LoopRuns.ts";
import { withoutExtension } from "../../src/domain/loop/prd/ids.ts";
import type { LoopWorkspace } from "../../src/domain/loop/run/activity.ts";
import { lastCommitsByBranch } from "../../src/domain/loop/run/choose.ts";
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

/** The workspaces of earlier loops that can be gone on with, by branch. */
export const openWorkspaces = Effect.fnUntraced(function* (origin: Checkout, unmerged: ReadonlySet<string>) {
  const all = unmerged.size === 0 ? [] : yield* (yield* HostLink).run("workspace list", {});
  const open = all.filter(
    ({ branch, project, isMissing }) => unmerged.has(branch) && project === origin.project && !isMissing,
  );
  return new Map(open.map((workspace) => [workspace.branch, summary(workspace)]));
});

/** Tells `status` that there is something to resume, and `resume` which workspaces to leave In review. */
const claim = Effect.fnUntraced(function* (run: Run, workspace: LoopWorkspace) {
  run.workspaces.push(workspace);
  const currentRun = () => ({ runId: run.facts.id, workspaces: run.workspaces });
  yield* (yield* LoopFiles).updateState(run.facts.root, (state) => ({ ...state, currentRun: currentRun() }));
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
  const named = lastCommitsByBranch(yield* (yield* LoopFiles).readState(origin.root)).keys();
  const branch = freeBranch(branchFor(`loop-${withoutExtension(prdFile).replaceAll("/", "-")}`), [
    ...names,
    ...named,
  ]);
  const base = head.branch?.replace("refs/heads/", "");

  yield* origin.text(["branch", "--no-track", "--", branch, head.commit]);
  let workspace = yield* Effect.tapError(
    host.run("workspace new", { branch, project: origin.root, ...(base && { base }) }),
    () => Effect.ignore(origin.text(["update-ref", "-d", `refs/heads/${branch}`, head.commit])),
  );
  yield* claim(run, summary(workspace));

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
      `The settings of ${workspace.name} are not trusted, so it has neither their setup nor their variables. Read them with \`ember workspace settings\`.`,
    );
  }
  return summary(workspace);
});

/** No other loop can start there while the scope lasts. */
export const enterWorkspace = Effect.fnUntraced(function* (
  run: Run,
  origin: Checkout,
  prdFile: string,
  earlier: LoopWorkspace | undefined,
) {
  const workspace = earlier ?? (yield* create(run, origin, prdFile));
  yield* (yield* LoopRuns).hold(workspace.path);
  if (earlier !== undefined) {
    yield* claim(run, earlier);
    yield* (yield* HostLink).run("workspace move", { workspace: earlier.id, status: "in-progress" });
  }
  yield* (yield* LoopFiles).copyInto(origin.root, workspace.path);
  yield* run.tell("notice", null, `Working in the workspace ${workspace.name}, at ${workspace.path}.`);
  return { checkout: yield* openCheckout(origin.root, workspace), workspace } satisfies Lane;
});

/** Gives a warning for each that could not be moved. */
export const leaveInReview = Effect.fnUntraced(function* (workspaces: ReadonlyArray<LoopWorkspace>) {
  const host = yield* HostLink;
  const warnings = yield* Effect.forEach(workspaces, ({ id, name }) =>
    Effect.match(host.run("workspace move", { workspace: id, status: "in-review" }), {
      onSuccess: () => [],
      onFailure: ({ message }) => [`${name} could not be moved to In review. ${message}`],
    }),
  );
  return warnings.flat();
});
