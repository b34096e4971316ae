/** As `cuts.ts`, for limits that only the host can show. It runs in this process, and a row may lower its limit. */
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import { expect, onTestFinished } from "vitest";
import { TreeWatcher } from "../../../layers/Review/TreeWatcher.ts";
import { Git } from "../../../services/Git.ts";
import { Jobs } from "../../../services/Jobs.ts";
import { Orchestrator } from "../../../services/Orchestrator.ts";
import { Panel } from "../../../services/Panel.ts";
import { Panes } from "../../../services/Panes.ts";
import { Projects } from "../../../services/Projects.ts";
import { Recorder } from "../../../services/Recorder.ts";
import { Sessions } from "../../../services/Sessions.ts";
import { makeReporter } from "../../../src/commands/link/reports.ts";
import { DAY_MILLISECONDS } from "../../../src/domain/time/durations.ts";
import { fakeAgentRunner } from "../../fakes/agentRunner.ts";
import { fakeTerminals } from "../../fakes/terminals.ts";
import { startHarness } from "../../harness.ts";
import { folderWith, writeFiles } from "../../support/folderWith.ts";
import { commitFiles, git } from "../../support/repository.ts";
import { reviewHarness } from "../../support/reviewHarness.ts";
import { checkRun } from "../../support/standInGitHub.ts";
import { hostWithRepository } from "../../support/workspaces.ts";
import { isLinux, soon } from "../support/host.ts";
import { filler, fillerIn, lowered, openChat, repeat, several } from "./rows.ts";

type Row = (limit: number) => Promise<number>;

const filesNamed = (count: number, prefix = "new-") =>
  Object.fromEntries(several(count, (index) => [`${prefix}${index}`, "a\n"]));

const lines = (bytes: number) => `${filler(99)}\n`.repeat(Math.ceil(bytes / 100));

/** One file of just the limit's size and one of twice that, by their sizes. */
const atAndPast = (limit: number) => ({ [limit]: filler(limit), [2 * limit]: filler(2 * limit) });

const largestIn = (names: string[]) => Math.max(...names.map(Number).filter(Number.isFinite));

/** Linux lists each folder that a process watches, by its inode. */
function watchedUnder(root: string): number {
  const told = readdirSync("/proc/self/fdinfo").map((name) => {
    const file = `/proc/self/fdinfo/${name}`;
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  });
  const inodes = ["", ...readdirSync(root)].map((name) => statSync(join(root, name), { bigint: true }).ino);
  return inodes.filter((inode) => told.some((text) => text.includes(` ino:${inode.toString(16)} `))).length;
}

/** Has one agent do so many jobs, each by a brief. */
async function afterJobs(count: number) {
  const { layer, agents } = fakeTerminals();
  const host = await startHarness({ layers: { Terminals: layer } });
  const { id: session } = await host.run("spawn", { agent: "claude" });
  await repeat(count, async (index) => {
    const sent = host.run("send", { session, brief: `Job ${index}`, wait: true });
    await soon(() => agents.get(session).briefs).toHaveLength(index + 1);
    agents.get(session).finish("Done.");
    await sent;
  });
  return host;
}

async function turnsAfter(count: number, reply: string) {
  const layers = { AgentRunner: fakeAgentRunner(() => reply).layer };
  const host = await startHarness({ config: { orchestrator: { agent: "codex" } }, layers });
  await repeat(count, (index) => host.run("orch", { text: [`Message ${index}`] }));
  const { turns } = await (await host.restart()).use(Orchestrator.use(({ conversation }) => conversation));
  expect(turns.at(-1).text).toBe(`Message ${count - 1}`);
  return turns;
}

const sessions: Record<string, Row> = {
  async recordedOutputBytes() {
    const limit = lowered("recordedOutputBytes", 2 ** 18);
    const host = await startHarness();
    const { id, program } = await host.session();
    const pane = await host.use(Panes.use(({ find }) => Effect.succeed(find(id))));
    let tape = null;
    void host
      .use(Recorder.use(({ record }) => record(pane, Duration.hours(1))))
      .then((made) => (tape = made));
    for (let printed = 0; tape === null && printed < 4 * limit; printed += limit / 16) {
      program.print(filler(limit / 16));
      await host.run("read", { session: id });
      await host.advance("20 millis");
    }
    const chunks = tape.events.filter(({ kind }) => kind === "output").map(({ bytes }) => bytes.length);
    // The chunk that passes the limit is the last.
    return chunks.slice(2, -1).reduce((sum, length) => sum + length, 0);
  },
  async panelHistoryBytes() {
    const limit = lowered("panelHistoryBytes", 100_000);
    const host = await startHarness();
    const { id: session } = await host.session();
    await repeat(40, (index) =>
      host.run("panel draw", { session, content: `# ${index}\n${filler(limit / 20)}` }),
    );
    const { documents } = await host.use(Panel.use(({ get }) => get(session)));
    expect(documents.at(-1).title).toBe("39");
    return documents.reduce((sum, { bytes }) => sum + bytes, 0);
  },
  async machineSessions() {
    const host = await startHarness();
    await repeat(2 * lowered("machineSessions"), () => host.session());
    const told = [];
    await host.use(Effect.scoped(Effect.flatten(makeReporter((news) => told.push(news) > 0))));
    return told[0].present.length;
  },
  async projects(limit) {
    const host = await startHarness();
    await repeat(2 * limit, async (index) => {
      const main = join(host.home.userHome, `project-${index}`);
      mkdirSync(main);
      await host.use(Projects.use(({ see }) => see({ root: main, main })));
    });
    const kept = await host.use(Projects.use(({ list }) => list));
    expect(kept[0].name).toBe(`project-${2 * limit - 1}`);
    return kept.length;
  },
};

const agents: Record<string, Row> = {
  async keptBriefs() {
    const host = await afterJobs(2 * lowered("keptBriefs", 3));
    return (await (await host.restart()).run("briefs")).length;
  },
  async keptJobs() {
    const host = await afterJobs(2 * lowered("keptJobs", 3));
    return (await (await host.restart()).run("jobs", { all: true })).length;
  },
  orchestratorTurns: async () => (await turnsAfter(2 * lowered("orchestratorTurns", 3), "Noted.")).length,
  async orchestratorHistoryBytes() {
    const limit = lowered("orchestratorHistoryBytes", 200_000);
    return JSON.stringify(await turnsAfter(40, filler(limit / 20))).length;
  },
  async turnReports() {
    const limit = lowered("turnReports");
    const speaking = Promise.withResolvers();
    const { layer, requests } = fakeAgentRunner(() => ({ wait: Effect.promise(() => speaking.promise) }));
    const host = await startHarness({
      config: { orchestrator: { agent: "codex" } },
      layers: { AgentRunner: layer },
    });
    await host.session();
    const [session] = await host.use(Sessions.use(({ list }) => list));
    await host.run("orch", { text: ["Go"], detach: true });
    await soon(() => requests).toHaveLength(1);

    const ended = Effect.succeed({ exitCode: 0, output: "a-report" });
    const follow = Jobs.use((jobs) => jobs.followCommand({ kind: "orchestrator" }, session, "make", ended));
    await repeat(2 * limit, () => host.use(follow));
    await soon(async () => (await host.run("jobs", { all: true })).every(({ endedAt }) => endedAt)).toBe(
      true,
    );
    speaking.resolve();
    const told = async () => (await host.run("orchestrator log")).map(({ jobs }) => jobs.length);
    await soon(() => host.advance("1 second").then(told)).toEqual([0, limit, limit]);
    return (await told())[1];
  },
  async chatHits() {
    const { chat } = await openChat("claude");
    await repeat(2 * lowered("chatHits"), (index) => chat.say(`Needle ${index}`));
    return (await chat.run("chat search", { query: "needle" })).length;
  },
  async chatRetoldCharacters() {
    const limit = lowered("chatRetoldCharacters", 5000);
    // Gemini cannot branch, so the branch is told the timeline.
    const { rig, chat } = await openChat("gemini");
    rig.model.on("Tell", { text: filler(2 * limit) });
    await chat.say("Tell");
    const branch = rig.chatOf((await chat.run("chat branch", { turn: 1 })).id);
    await branch.say("Go on");
    return fillerIn(rig.model.turns("Go on").at(-1).prompt);
  },
};

const review: Record<string, Row> = {
  async gitOutputBytes() {
    const { host, root } = await reviewHarness({ large: filler(2 * lowered("gitOutputBytes", 2 ** 20)) });
    const shown = await host.use(Git.use(({ run }) => run({ root, main: root }, ["show", "HEAD:large"])));
    expect(shown.isCut).toBe(true);
    return shown.stdout.length;
  },
  async newFilesInDiff() {
    const limit = lowered("newFilesInDiff", 3);
    const { host, root, write } = await reviewHarness();
    write(filesNamed(2 * limit));
    const { text, leftOut } = await host.use(
      Git.use(({ diff }) => diff({ root, main: root }, { paths: [] })),
    );
    expect(leftOut).toBe(`${limit} more untracked files are not shown.`);
    return text.match(/^diff --git/gm).length;
  },
  async reviewFiles() {
    const limit = lowered("reviewFiles", 10);
    const { run, write } = await reviewHarness();
    write(filesNamed(2 * limit));
    const { files, moreFiles } = await run("review changes");
    expect(moreFiles).toBe(limit);
    return files.length;
  },
  async treeFiles() {
    const { run, write } = await reviewHarness();
    write(filesNamed(2 * lowered("treeFiles", 10)));
    const { paths, moreFiles } = await run("review files");
    expect(moreFiles).toBe(12);
    return paths.length;
  },
  async hunksBytes() {
    const { run, write } = await reviewHarness();
    write({ long: lines(2 * lowered("hunksBytes", 2 ** 20)) });
    const [{ newBlob }] = (await run("review changes")).files;
    const { hunks, leftOut } = await run("review hunks", { newBlob });
    expect(leftOut).toContain("over 1 MB");
    return fillerIn(hunks);
  },
  async patchBytes(limit) {
    const { run, write } = await reviewHarness();
    write({ long: lines(2 * limit) });
    const { text, leftOut } = await run("review diff");
    expect(leftOut).toContain("only its start is shown");
    return text.length;
  },
  async reviewCommits() {
    const { run, root } = await reviewHarness();
    several(2 * lowered("reviewCommits"), (index) => commitFiles(root, { a: `${index}` }));
    return (await run("review commits")).length;
  },
  async commentExcerptLines(limit) {
    const { run } = await reviewHarness({ long: "Q\n".repeat(2 * limit) });
    return fillerIn(
      (await run("review comment", { path: "long", line: 1, endLine: 2 * limit, text: "Why?" })).excerpt,
    );
  },
  async checkLogLines(limit) {
    const { run, root, gh } = await reviewHarness();
    commitFiles(root, { a: "a" });
    await run("review pr create", { title: "Add" });
    gh.set({ checks: [checkRun("test", "FAILURE", 9)], logs: { 9: "Q\n".repeat(2 * limit) } });
    return fillerIn(await run("review log", { check: "test" }));
  },
  async watchedFolders() {
    const limit = lowered("watchedFolders", 10);
    const root = folderWith(Object.fromEntries(several(2 * limit, (index) => [`${index}/a`, ""])));
    const tree = new TreeWatcher(() => {});
    onTestFinished(() => tree.close());
    await tree.aim({ root, gitFolders: [], ignored: new Set() });
    // Elsewhere one watcher serves a whole tree.
    expect(tree.isComplete).toBe(!isLinux);
    return isLinux ? watchedUnder(root) : limit;
  },
  async checkpointDays(limit) {
    const { host, root } = await reviewHarness();
    const start = await host.now();
    let latest = host;
    for (const days of [0, 2, limit + 1]) {
      latest = await latest.restart({ startTime: start + days * DAY_MILLISECONDS });
      await latest.run("checkpoint create", {}, { cwd: root });
    }
    const kept = await latest.run("checkpoint list", {}, { cwd: root });
    return ((await latest.now()) - kept.at(-1).createdAt) / DAY_MILLISECONDS;
  },
  async checkpointFileBytes() {
    const { run, root, write } = await reviewHarness();
    write(atAndPast(lowered("checkpointFileBytes", 1000)));
    const { id } = await run("checkpoint create");
    return largestIn(git(root, "ls-tree", "--name-only", `refs/ember/checkpoints/${id}`).split("\n"));
  },
};

const workspaces: Record<string, Row> = {
  async copiedFiles() {
    const { run, repository } = await hostWithRepository({ ".gitignore": ".env*\n" });
    const files = filesNamed(2 * lowered("copiedFiles", 3), ".env.");
    writeFiles(repository, files);
    const { path, notices } = await run("new", { name: "a" });
    expect(notices.join()).toMatch(/Did not copy .* too many/);
    return Object.keys(files).filter((name) => existsSync(join(path, name))).length;
  },
  async archivedFileBytes() {
    const { run, repository } = await hostWithRepository();
    const { id, path } = await run("new", { name: "a" });
    const limit = lowered("archivedFileBytes", 1000);
    writeFiles(path, atAndPast(limit));
    await run("archive", { workspace: "a" });
    const inGit = git(repository, "ls-tree", "--name-only", `refs/ember/archives/${id}`).split("\n");
    await run("restore", { workspace: "a" });
    expect(readFileSync(join(path, `${2 * limit}`), "utf8")).toBe(filler(2 * limit));
    return largestIn(inGit);
  },
  async comparedFileBytes(limit) {
    const { run } = await hostWithRepository();
    for (const name of ["a", "b"]) {
      const { path } = await run("new", { name });
      writeFiles(path, { [limit]: name.repeat(limit), [2 * limit]: name.repeat(2 * limit) });
    }
    return largestIn((await run("conflicts"))[0].files);
  },
};

export const cutsInHost = { ...sessions, ...agents, ...review, ...workspaces };
