import { existsSync, globSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import * as Effect from "effect/Effect";
import { describe, expect, test } from "vitest";
import { Attachments } from "../../services/Attachments.ts";
import { agents, findAgent } from "../../src/agents/list.ts";
import { stamped } from "../../src/domain/skills/stamp.ts";
import { type Harness, startHarness } from "../harness.ts";
import { emberForTest } from "../support/emberForTest.ts";
import { folderWith, writeFiles } from "../support/folderWith.ts";
import { shippedSkills } from "../support/skillText.ts";

const NAMES = shippedSkills.map(({ name }) => name);
const PROGRAM = "#!/bin/sh\n";
const REPOSITORY = { "shop/.git/HEAD": "", "shop/src/cart.js": "" };
const MINE = "---\nname: ember\ndescription: Mine\n---\n";

function inHome(host: Harness, path: string): string {
  return join(host.home.userHome, path);
}

/** Installs `ember`, and gives each folder with what happened there. */
async function install(host: Harness, { project = false, cwd = "", variables = {} } = {}) {
  const caller = { cwd: inHome(host, cwd), environment: { ...host.home.environment, ...variables } };
  const files = await host.run("install-skill", { skills: ["ember"], project }, caller);
  return Object.fromEntries(
    files.map(({ file, status }) => [relative(host.home.userHome, join(file, "../..")), status]),
  );
}

function plan(host: Harness, agent: string, { args = [], cwd = "", variables = {} } = {}) {
  const launch = { args, cwd: inHome(host, cwd), environment: { ...host.home.environment, ...variables } };
  return host.use(Effect.flatMap(Attachments, (attachments) => attachments.plan(findAgent(agent), launch)));
}

/** The skills in the folder that a launch is pointed to. */
async function attached(host: Harness, agent: string, launch = {}): Promise<string[]> {
  const { args, environment } = await plan(host, agent, launch);
  const choice = new RegExp(`attach/skills/${agent}/[\\w-]+`).exec(JSON.stringify([args, environment]))?.[0];
  const files = choice ? globSync("skills/*/SKILL.md", { cwd: join(host.home.paths.root, choice) }) : [];
  return files.map((file) => file.split("/")[1]).sort();
}

describe("installing", () => {
  test("goes to the folders of the CLIs that the user has, or with none, of all", async () => {
    const host = await startHarness({ files: { "bin/codex": PROGRAM, "bin/pi": PROGRAM } });
    expect(await install(host)).toEqual({ ".agents/skills": "installed" });
    writeFiles(host.home.userHome, { ".claude/settings.json": "{}" });
    expect(await install(host)).toEqual({ ".agents/skills": "current", ".claude/skills": "installed" });

    expect(await install(await startHarness())).toEqual({
      ".agents/skills": "installed",
      ".claude/skills": "installed",
    });
  });

  test("follows the variables that move a CLI's home", async () => {
    const host = await startHarness({
      files: { "bin/claude": PROGRAM, "bin/copilot": PROGRAM, "bin/gemini": PROGRAM },
    });
    const variables = {
      CLAUDE_CONFIG_DIR: inHome(host, "a b"),
      COPILOT_HOME: "c",
      GEMINI_CLI_HOME: inHome(host, "g"),
    };
    expect(Object.keys(await install(host, { variables }))).toEqual([
      "a b/skills",
      "c/skills",
      "g/.agents/skills",
    ]);
  });

  test("from a window goes by the login shell", async () => {
    const host = await startHarness({ files: { "bin/claude": PROGRAM } });
    const profile = `export PATH='${host.home.environment.PATH}' CLAUDE_CONFIG_DIR=~/work\n`;
    writeFiles(host.home.userHome, { ".bash_profile": profile });
    const restarted = await host.restart({ realClock: true });
    await restarted.run("install-skill", {}, { via: "window", cwd: null, environment: undefined });
    expect(existsSync(inHome(host, "work/skills/ember/SKILL.md"))).toBe(true);
  });

  test("updates an older copy, through a link, and leaves an edited one", async () => {
    const older = `\ufeff${stamped(MINE, "0.0.1").replaceAll("\n", "\r\n")}`;
    const host = await startHarness({
      files: {
        "dotfiles/ember.md": older,
        ".claude/skills/ember/SKILL.md": `${older}More.`,
        "bin/pi": PROGRAM,
      },
    });
    mkdirSync(inHome(host, ".agents/skills/ember"), { recursive: true });
    symlinkSync(inHome(host, "dotfiles/ember.md"), inHome(host, ".agents/skills/ember/SKILL.md"));

    expect(await install(host)).toEqual({ ".agents/skills": "updated", ".claude/skills": "edited" });
    expect(readFileSync(inHome(host, "dotfiles/ember.md"), "utf8")).toContain("# Ember\r\n");
    expect(readFileSync(inHome(host, ".claude/skills/ember/SKILL.md"), "utf8")).toBe(`${older}More.`);
  });

  test("does not overrule the user's own skill from another folder", async () => {
    const host = await startHarness({
      files: { ".gemini/skills/ember/SKILL.md": MINE, "bin/codex": PROGRAM },
    });
    expect(await install(host)).toEqual({ ".codex/skills": "installed", ".gemini/skills": "edited" });
  });

  test("--project writes at the repository's root, and nowhere else", async () => {
    const host = await startHarness({ files: REPOSITORY });
    await expect(install(host, { project: true })).rejects.toThrow(
      /not in a git repository.*leave out --project/,
    );
    await install(host, { project: true, cwd: "shop/src" });
    expect(
      globSync("{.agents,.claude,shop/.*}/skills/*/SKILL.md", { cwd: host.home.userHome }).sort(),
    ).toEqual(["shop/.agents/skills/ember/SKILL.md", "shop/.claude/skills/ember/SKILL.md"]);
  });

  test("--project follows a link inside the repository, and none out of it", async () => {
    const host = await startHarness({ files: { ...REPOSITORY, "other/.git": "gitdir: x" } });
    symlinkSync(".agents", inHome(host, "shop/.claude"));
    expect(Object.values(await install(host, { project: true, cwd: "shop" }))).toEqual([
      "installed",
      "current",
    ]);

    const outside = folderWith();
    symlinkSync(outside, inHome(host, "other/.agents"));
    await expect(install(host, { project: true, cwd: "other" })).rejects.toThrow(
      /leads out of the repository \(1 of 2/,
    );
    expect(globSync("*", { cwd: outside })).toEqual([]);
    expect(existsSync(inHome(host, "other/.claude/skills/ember/SKILL.md"))).toBe(true);
  });

  test("names what is wrong, and is for people only", async () => {
    const host = await startHarness({ files: { ".claude/skills": "a file" } });
    await expect(install(host)).rejects.toThrow(/Cannot install .*SKILL\.md: not a directory \(/);
    await expect(host.run("install-skill", { skills: ["../x"] })).rejects.toThrow(
      /Use one of: check-todos, ember/,
    );
    await expect(host.run("install-skill", {}, { rights: "agent" })).rejects.toThrow(/for people only/);
  });

  test("the built command installs every skill with no host, and says what it left", async () => {
    const ember = emberForTest();
    writeFiles(ember.userHome, { ".claude/skills/ember/SKILL.md": MINE });

    expect(await ember.text("install-skill")).toMatch(/^edited, left alone +\S+ember.SKILL\.md +claude$/m);
    expect(globSync("*", { cwd: join(ember.userHome, ".claude", "skills") }).sort()).toEqual(NAMES);
    expect(existsSync(join(ember.emberHome, "state.db"))).toBe(false);
  });
});

describe("attaching", () => {
  const attachable = agents.filter(({ attach }) => attach.skills).map(({ id }) => id);

  test("each agent gets the skills that it lacks, and `ember agents` says who does", async () => {
    const host = await startHarness({ files: REPOSITORY });
    const all = () => Promise.all(attachable.map((agent) => attached(host, agent, { cwd: "shop" })));
    const listed = async () => (await host.run("agents")).filter((agent) => agent.capabilities.skills.has);

    expect(await all()).toEqual(attachable.map(() => NAMES));
    expect((await listed()).map(({ id }) => id)).toEqual(attachable);

    await install(host);
    await host.run("install-skill", { skills: ["visualize"], project: true }, { cwd: inHome(host, "shop") });
    const rest = NAMES.filter((name) => name !== "ember" && name !== "visualize");
    expect(await all()).toEqual(attachable.map(() => rest));
    expect(await attached(host, "claude", { cwd: "shop/src" })).toEqual(rest);
    expect(await attached(host, "gemini", { cwd: "shop/src" })).toContain("visualize");
    const apart = { cwd: "shop", variables: { OPENCODE_DISABLE_EXTERNAL_SKILLS: "1" } };
    expect(await attached(host, "opencode", apart)).toEqual(NAMES);
    const moved = { cwd: "shop", variables: { COPILOT_HOME: inHome(host, "moved") } };
    expect(await attached(host, "copilot", moved)).toContain("ember");

    await host.run("set", { path: "agent.skills", value: "false" });
    expect(await all()).toEqual(attachable.map(() => []));
    expect(await listed()).toEqual([]);
  });

  test("the user's own choices stand", async () => {
    const files = {
      ...REPOSITORY,
      "shop/.codex/config.toml": '\ufeffdeveloper_instructions = "Be brief"\r\n',
    };
    const host = await startHarness({ files });
    expect(await attached(host, "pi", { args: ["--no-skills"] })).toEqual([]);
    expect(await attached(host, "codex", { cwd: "shop/src" })).toEqual([]);
    expect(await attached(host, "codex", { args: ["-C", "shop"] })).toEqual([]);
    expect(await attached(host, "codex", { args: ["-c", "developer_instructions=Hush"] })).toEqual([]);
    expect(await attached(host, "codex")).toEqual(NAMES);

    writeFiles(host.home.userHome, { "shop/.gemini/commands/visualize.toml": 'prompt = "Mine"' });
    expect(await attached(host, "gemini", { cwd: "shop" })).toEqual(
      NAMES.filter((name) => name !== "visualize"),
    );
  });

  test("an agent is still attached to when its skills cannot be written", async () => {
    const host = await startHarness({ files: { ".ember/attach/skills": "a file" } });
    expect((await plan(host, "claude")).args.filter((word) => word.startsWith("--plugin-dir"))).toHaveLength(
      1,
    );
  });
});
