/** Who may import what. The table in docs/architecture.md says the same in words. */

interface Rule {
  /** A folder or a file. `*` stands for one name, and means the same name in `mayImport`. */
  readonly from: string;
  readonly mayImport: ReadonlyArray<string>;
}

const DOMAIN = "src/domain";
const AGENT_LIST = "src/agents/list.ts";

/** The first rule that matches a file is its rule. A file may always import from its rule's own folder. */
const RULES: ReadonlyArray<Rule> = [
  { from: DOMAIN, mayImport: [] },
  { from: AGENT_LIST, mayImport: [DOMAIN, "src/agents"] },
  { from: "src/agents/*", mayImport: [DOMAIN] },
  { from: "services", mayImport: [DOMAIN] },
  { from: "src/client", mayImport: [DOMAIN] },
  { from: "src/guest", mayImport: [DOMAIN] },
  { from: "src/commands", mayImport: [DOMAIN, "services", AGENT_LIST] },
  { from: "layers/Live.ts", mayImport: [DOMAIN, "services", AGENT_LIST, "layers"] },
  { from: "layers/Local.ts", mayImport: [DOMAIN, "services", AGENT_LIST, "layers"] },
  { from: "layers/*", mayImport: [DOMAIN, "services", AGENT_LIST] },
  { from: "src/host", mayImport: [DOMAIN, "services", "src/commands", "layers/Live.ts"] },
  {
    from: "src/cli/local",
    mayImport: [
      DOMAIN,
      "src/client",
      "src/cli",
      "src/commands",
      "layers/Local.ts",
      "layers/Notes/NotesLocal.ts",
      "layers/Notes/findFolder.ts",
    ],
  },
  { from: "src/cli", mayImport: [DOMAIN, "src/client"] },
  { from: "src/desktop", mayImport: [DOMAIN, "src/client"] },
  { from: "src/ui", mayImport: [DOMAIN, "src/client"] },
];

const PAGE = /^src\/ui\/pages\/([^/]+)\//;

export function isWithin(path: string, place: string): boolean {
  return path === place || path.startsWith(`${place}/`);
}

/** Why `file` may not import the project's file `imported`, or null if it may. */
export function refusal(file: string, imported: string): string | null {
  const [page, importedPage] = [file, imported].map((path) => PAGE.exec(path)?.[1]);
  if (page && importedPage && page !== importedPage) {
    return "no page imports another";
  }

  for (const rule of RULES) {
    const depth = rule.from.split("/").indexOf("*");
    const own = depth < 0 ? rule.from : rule.from.replace("*", file.split("/")[depth] ?? "");
    if (isWithin(file, own)) {
      const allowed = [own, ...rule.mayImport];
      const isAllowed = allowed.some((place) => isWithin(imported, place));
      return isAllowed ? null : `${own} may import only from ${allowed.join(", ")}`;
    }
  }
  return "no rule covers this folder; add one to scripts/imports/rules.ts";
}

export function packageRefusal(file: string, specifier: string): string | null {
  const isRefused = isWithin(specifier, "electron") && !isWithin(file, "src/desktop");
  return isRefused ? "only src/desktop may import electron" : null;
}
