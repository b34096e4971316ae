import { spelledOut } from "../permission/approval.ts";
import { counted } from "../text/counted.ts";
import { oneLine } from "../text/oneLine.ts";
import { paragraphs } from "../text/paragraphs.ts";
import { formatTable } from "../text/table.ts";
import { someOf } from "./names.ts";
import type { ShownSettings } from "./settings.ts";
import { baseName, type Workspace } from "./workspace.ts";

function remarksOn({ archivedAt, isMissing, behind, stopped, clashes }: Workspace): string {
  const remarks = [
    archivedAt !== null && "archived",
    isMissing && "its folder is missing",
    stopped !== null && `${stopped.method} stopped`,
    (behind ?? 0) > 0 && `${behind} behind`,
    clashes.length > 0 && `conflicts with ${someOf(clashes.map(({ name }) => name))}`,
  ];
  return remarks.filter(Boolean).join(", ");
}

export function presentWorkspaces(workspaces: ReadonlyArray<Workspace>): string {
  const rows = workspaces.map((one) => [one.name, one.status, one.branch, String(one.port), remarksOn(one)]);
  return formatTable(rows) || "No workspaces. In a repository, run `ember workspace new <name>`.";
}

export function presentWorkspace(workspace: Workspace): string {
  const { name, notices, issue, pullRequest } = workspace;
  const rows = [
    ["Workspace", name],
    ["Folder", workspace.archivedAt === null ? oneLine(workspace.path) : ""],
    ["Branch", `${workspace.branch}, against ${baseName(workspace.base)}`],
    ["Port", workspace.archivedAt === null ? String(workspace.port) : ""],
    ["Column", workspace.status],
    ["Issue", oneLine(issue?.url ?? "")],
    ["PR", oneLine(pullRequest?.url ?? "")],
    ["State", remarksOn(workspace)],
  ];
  const next = [
    workspace.needsTrust &&
      `Its scripts have not run. Read them with \`ember workspace settings ${workspace.id}\`.`,
    workspace.hasBrief && `Its first brief is ready. Read it with \`ember workspace brief ${workspace.id}\`.`,
  ];
  const said = [...notices.map((notice) => oneLine(notice)), ...next].filter(Boolean).join("\n");
  return paragraphs(formatTable(rows.filter(([, value]) => value !== "")), said);
}

/** For whoever spawned an agent there, a sentence each. */
export function briefly({ branch, port, notices, setup }: Workspace): ReadonlyArray<string> {
  const unfinished = {
    due: "Its setup has not run, since the user has not trusted it.",
    running: "Its setup is still running.",
    failed: "Its setup failed.",
  };
  const said = [`It is a fresh workspace on the branch ${branch}, with port ${port}.`, ...notices];
  return [...said, ...(setup === "none" || setup === "done" ? [] : [unfinished[setup]])].map((line) =>
    oneLine(line),
  );
}

/** All that trusting covers, each with its label. */
export function runnableParts(
  settings: ShownSettings,
): ReadonlyArray<readonly [label: string, text: string]> {
  const variables = Object.entries(settings.variables).map(([name, value]) => `${name}=${value}`);
  const isAutomatic = (script: { isDefault: boolean }) => script.isDefault && settings.runsAfterSetup;
  const parts: ReadonlyArray<readonly [string, string | null]> = [
    ["environment_variables", variables.join("\n")],
    ["setup", settings.setup],
    ...settings.run.map(
      (script) =>
        [
          `run.${script.name}${isAutomatic(script) ? " (auto_run_after_setup)" : ""}`,
          script.command,
        ] as const,
    ),
    ["archive", settings.archive],
  ];
  return parts.flatMap(([label, text]) => (text ? [[label, spelledOut(text)] as const] : []));
}

export function presentSettings(settings: ShownSettings): string {
  if (settings.file === null) {
    return "This repository has no .ember/settings.toml.";
  }
  const parts = runnableParts(settings).map(([label, text]) => `${label}\n${text.replace(/^/gm, "  ")}`);
  const verdict = settings.isTrusted
    ? "You have trusted these."
    : `Nothing here runs until you trust it: \`ember workspace trust <name> --fingerprint ${settings.fingerprint}\`.`;
  return paragraphs(settings.file, ...parts, settings.warnings.join("\n"), parts.length > 0 && verdict);
}

export function presentConflicts(
  pairs: ReadonlyArray<{ a: string; b: string; files: ReadonlyArray<string> }>,
): string {
  const blocks = pairs.map(({ a, b, files }) =>
    [`${a} and ${b}: ${counted(files.length, "file")}`, ...files.map((file) => `  ${oneLine(file)}`)].join(
      "\n",
    ),
  );
  return blocks.join("\n") || "No two workspaces would conflict.";
}
