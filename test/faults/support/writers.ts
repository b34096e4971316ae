/** Users of a host that is about to be killed. Each remembers what it was told, and holds the next host to it. */
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "vitest";
import { writeFiles } from "../../support/folderWith.ts";
import { git } from "../../support/repository.ts";

/** Runs a command in the host, as a window does. */
type Run = (command: string, input?: object) => Promise<unknown>;

export interface Writer {
  /** One write. Whatever follows an `await` in it has been acknowledged. */
  write(run: Run): Promise<void>;
  check(run: Run): Promise<void>;
}

/** For a value that each write replaces: the one that was acknowledged is there, or the one that was under way. */
function replacing<Value>(
  valueAt: (count: number) => Value,
  put: (run: Run, value: Value) => Promise<unknown>,
  get: (run: Run) => Promise<Value>,
): Writer {
  let acknowledged = 0;
  return {
    async write(run) {
      await put(run, valueAt(acknowledged + 1));
      acknowledged += 1;
    },
    async check(run) {
      const found = await get(run);
      expect(found).toBeOneOf([valueAt(acknowledged), valueAt(acknowledged + 1)]);
    },
  };
}

/** For a list that each write adds to: all that was acknowledged is there once, and nothing that was not sent. */
function adding(
  put: (run: Run, item: string) => Promise<unknown>,
  get: (run: Run) => Promise<string[]>,
): Writer {
  const sent: string[] = [];
  const acknowledged: string[] = [];
  return {
    async write(run) {
      const item = `Item ${sent.length} of many`;
      sent.push(item);
      await put(run, item);
      acknowledged.push(item);
    },
    async check(run) {
      const found = await get(run);
      expect(found).toEqual(expect.arrayContaining(acknowledged));
      expect(found.toSorted()).toEqual(sent.filter((item) => found.includes(item)).toSorted());
    },
  };
}

/** Long, so that a kill can fall in the middle of one. */
const draftAt = (count: number) => `# Draft\n\n${`Version ${count} of the draft.\n`.repeat(10_000)}`;

export async function fileWriters(run: Run): Promise<Record<string, Writer>> {
  await run("notes new", { text: ["# Draft"] });
  await run("notes new", { text: ["# Journal"] });
  const linesOf = ({ text }) => text.split("\n").filter((line) => line !== "" && line !== "# Journal");

  return {
    draft: replacing(
      draftAt,
      (run, text) => run("notes write", { note: "Draft", text: [text] }),
      async (run) => (await run("notes read", { note: "Draft" })).text,
    ),
    journal: adding(
      (run, line) => run("notes append", { note: "Journal", text: [line] }),
      async (run) => linesOf(await run("notes read", { note: "Journal" })),
    ),
    todo: adding(
      (run, item) => run("todo add", { text: [item] }),
      async (run) => (await run("todo list")).map(({ text }) => text),
    ),
    config: replacing(
      (count) => `Font ${count}`,
      (run, value) => run("set", { path: "font.family", value }),
      (run) => run("get", { path: "font.family" }),
    ),
  };
}

export function sessionWriters(session: string): Record<string, Writer> {
  return {
    card: replacing(
      (count) => `Card ${count}`,
      (run, name) => run("rename", { session, name }),
      async (run) => (await run("list")).find(({ id }) => id === session).name,
    ),
    panel: replacing(
      (count) => `Page ${count}`,
      (run, title) => run("panel draw", { session, title, content: `# ${title}` }),
      async (run) => (await run("panel list", { session })).at(-1).title,
    ),
  };
}

/** Each write adds a package to the project, and so a part and a version to its map. */
export async function mapWriter(run: Run, project: string): Promise<Writer> {
  let acknowledged = await run("map new", { name: "shop", path: [project], noAgent: true });
  let packages = 0;
  const partsOf = (map) => map.parts.map(({ id }) => id);

  return {
    async write(run) {
      packages += 1;
      const name = `part-${packages}`;
      writeFiles(project, {
        [`packages/${name}/package.json`]: JSON.stringify({ name }),
        [`packages/${name}/index.js`]: "export default 1;\n",
      });
      git(project, "add", "packages");
      git(project, "commit", "--message", `Add ${name}`);
      const refreshed = await run("map refresh", { name: "shop" });
      expect(refreshed.version).toBeGreaterThan(acknowledged.version);
      acknowledged = refreshed;
    },
    async check(run) {
      const { version } = await run("map show", { name: "shop" });
      expect(version).toBeGreaterThanOrEqual(acknowledged.version);
      const then = await run("map show", { name: "shop", at: acknowledged.version });
      expect(partsOf(then)).toEqual(partsOf(acknowledged));
      await run("map show", { name: "shop", at: version });
    },
  };
}

/** Takes one workspace after another through its life, with uncommitted work in it. */
export function workspaceWriter(project: string): Writer {
  const LIFE = ["new", "archive", "restore", "archive", "remove"];
  const STATE_AFTER = { new: "live", archive: "archived", restore: "live", remove: "absent" };
  const WORK = { "README.md": "Edited, and not committed.\n", "untracked.txt": "New.\n" };
  let steps = 0;

  const step = () => LIFE[steps % LIFE.length];
  const name = () => `task-${Math.floor(steps / LIFE.length)}`;

  function advance(workspace): void {
    if (step() === "new") {
      writeFiles(workspace.path, WORK);
    }
    steps += 1;
  }

  function expectWork({ path }): void {
    for (const [file, text] of Object.entries(WORK)) {
      expect(readFileSync(join(path, file), "utf8")).toBe(text);
    }
    expect(git(path, "status", "--porcelain")).toBe("M README.md\n?? untracked.txt");
  }

  return {
    async write(run) {
      const input = step() === "new" ? { name: name(), project } : { workspace: name() };
      const workspace = await run(`workspace ${step()}`, input);
      if (step() === "restore") {
        expectWork(workspace);
      }
      advance(workspace);
    },

    async check(run) {
      const all = await run("workspace list", { all: true });
      const [workspace] = all;
      expect(all).toMatchObject(workspace ? [{ name: name(), busy: null, isMissing: false }] : []);

      const state = workspace === undefined ? "absent" : workspace.archivedAt === null ? "live" : "archived";
      const before = STATE_AFTER[LIFE.at((steps % LIFE.length) - 1)];
      expect(state, `during ${step()}`).toBeOneOf([before, STATE_AFTER[step()]]);
      if (state !== before) {
        advance(workspace);
      }

      const worktrees = git(project, "worktree", "list", "--porcelain")
        .match(/(?<=^worktree ).*/gm)
        .slice(1);
      expect(worktrees.map((path) => basename(path))).toEqual(state === "live" ? [name()] : []);
      if (state === "live") {
        expectWork(workspace);
      } else if (state === "archived") {
        expect(existsSync(workspace.path)).toBe(false);
      }
    },
  };
}
