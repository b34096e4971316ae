import * as Schema from "effect/Schema";
import { formatTable } from "../text/table.ts";
import type { Agent } from "./agent.ts";
import { listedName } from "./listing.ts";
import { installCommand, type SignIn } from "./setup.ts";

/** One finding of `ember doctor`. */
export const Check = Schema.Struct({
  id: Schema.String,
  name: Schema.String,
  /** `skipped` is what does not apply, or cannot be told. */
  status: Schema.Literals(["ok", "warning", "failed", "skipped"]),
  detail: Schema.String,
  /** Every failure and warning has one. */
  fix: Schema.NullOr(Schema.String),
});
export type Check = typeof Check.Type;
export type Finding = Omit<Check, "id" | "name">;

export function ok(detail: string): Finding {
  return { status: "ok", detail, fix: null };
}

export function warning(detail: string, fix: string): Finding {
  return { status: "warning", detail, fix };
}

export function failure(detail: string, fix: string): Finding {
  return { status: "failed", detail, fix };
}

export function missingAgentCheck(agent: Agent, platform: string): Check {
  const fix = `To install it: ${installCommand(agent.setup, platform)}`;
  return { id: agent.id, name: listedName(agent), status: "skipped", detail: "Not installed", fix };
}

export function installedAgentChecks(
  agent: Agent,
  found: { readonly path: string; readonly version: string | null; readonly signIn: SignIn },
  platform: string,
): ReadonlyArray<Check> {
  const install = installCommand(agent.setup, platform);
  return [
    { id: agent.id, name: listedName(agent), ...ok(found.path) },
    { id: `${agent.id}.version`, name: `${agent.name} version`, ...version(agent, found.version, install) },
    { id: `${agent.id}.signIn`, name: `${agent.name} sign-in`, ...signIn(agent, found.signIn) },
  ];
}

function version(agent: Agent, found: string | null, install: string): Finding {
  const tested = agent.setup.verifiedVersion;
  if (found === null) {
    return failure("`--version` gave no version", `Install it again: ${install}`);
  }
  if (tested === null) {
    const fix = "If a card shows the wrong state, save it with `ember record` and report it";
    return warning(`${found}; Ember was never tested with this agent`, fix);
  }

  const order = found.localeCompare(tested, "en", { numeric: true });
  if (order < 0) {
    const detail = `${found}, older than ${tested}, which Ember was tested with`;
    return warning(detail, `Update it: ${install}`);
  }
  return ok(order === 0 ? found : `${found}; Ember was tested with ${tested}`);
}

function signIn(agent: Agent, found: SignIn): Finding {
  if (found === "signedOut") {
    return failure("Not signed in", `To sign in, ${agent.setup.signIn}`);
  }
  if (found === "unknown") {
    const fix = `To try it: ember ask --agent ${agent.id} hello`;
    return { status: "skipped", detail: "Cannot be told without a run", fix };
  }
  return ok("Signed in");
}

export function presentChecks(checks: ReadonlyArray<Check>): string {
  const rows = checks.flatMap((check) => {
    const row = [check.status === "skipped" ? "-" : check.status, check.name, check.detail];
    return check.fix === null ? [row] : [row, ["", "", check.fix]];
  });

  const failures = checks.filter((check) => check.status === "failed").length;
  const summary = failures === 0 ? "Nothing failed." : `${failures} of ${checks.length} checks failed.`;
  return `${formatTable(rows)}\n\n${summary}`;
}
