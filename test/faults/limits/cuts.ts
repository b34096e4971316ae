/** Limits past which a rule keeps only a part. A row gives it twice the limit, and says how much was kept. */
import { readdirSync } from "node:fs";
import * as Effect from "effect/Effect";
import { expect } from "vitest";
import { DropFolder } from "../../../layers/Drops/DropFolder.ts";
import { readText } from "../../../layers/History/readText.ts";
import { PanelCopier } from "../../../layers/Remotes/PanelCopier.ts";
import { joinCommand } from "../../../src/domain/blocks/commandText.ts";
import { clipOutput, clipTool } from "../../../src/domain/chat/clip.ts";
import { deviceName } from "../../../src/domain/device/device.ts";
import { limits } from "../../../src/domain/limits.ts";
import { clipDiff } from "../../../src/domain/loop/run/patch.ts";
import { emptyArchitecture } from "../../../src/domain/map/model.ts";
import { blankMap, nextVersion } from "../../../src/domain/map/stored.ts";
import { emptyPanel } from "../../../src/domain/panel/history.ts";
import { DAY_MILLISECONDS } from "../../../src/domain/time/durations.ts";
import { readUntaken } from "../../../src/domain/tracker/github.ts";
import { mergeWindows } from "../../../src/domain/usage/planWindows.ts";
import { speakable } from "../../../src/domain/voice/speakable.ts";
import { fitReports } from "../../../src/domain/work/report.ts";
import { firstBrief } from "../../../src/domain/workspace/briefs.ts";
import { folderWith } from "../../support/folderWith.ts";
import { filler, fillerIn, lowered, several } from "./rows.ts";

type Row = (limit: number) => number | Promise<number>;

const PART = {
  ...{ id: "a", kind: "service", parent: null, summary: "", technology: "", folder: null, deployment: "" },
  ...{ paths: [], sources: [], risks: [], costs: [], questions: [] },
};

const text: Record<string, Row> = {
  blockCommandCharacters: (limit) => fillerIn(joinCommand([filler(limit), filler(limit)])),
  blockOutputBytes() {
    const lines = several((2 * lowered("blockOutputBytes", 2 ** 20)) / 1024, () => filler(1023));
    const read = readText(
      { segments: [], recent: { firstLine: 0, text: `${lines.join("\n")}\nend` } },
      0,
      null,
    );
    expect([read.complete, read.text.slice(-3)]).toEqual([false, "end"]);
    return read.text.length;
  },
  reportsInCallCharacters(limit) {
    const jobs = fitReports(several(40, (id) => ({ id, report: filler(limit / 20) })));
    expect(jobs.at(-1).report).toContain("Check job 39 alone");
    return fillerIn(jobs);
  },
  loopDiffCharacters(limit) {
    const patch = (name: number) => `diff --git a/${name} b/${name}\n@@ -0,0 +1 @@\n+${filler(limit / 5)}\n`;
    return fillerIn(clipDiff(several(10, patch).join(""), limit));
  },
  issueBriefCharacters(limit) {
    const brief = firstBrief("#1", { title: "a", url: "b", text: filler(2 * limit) });
    expect(brief).toContain("The rest is at the address");
    return fillerIn(brief);
  },
  chatOutputCharacters: (limit) => fillerIn(clipOutput(filler(2 * limit))),
  chatInputCharacters(limit) {
    const edits = several(4, () => ({ path: "a", patch: filler(limit / 2) }));
    const tool = clipTool({
      name: "a",
      kind: "edit",
      subject: filler(2 * limit),
      detail: filler(2 * limit),
      edits,
    });
    return Math.max(...[tool.subject, tool.detail, tool.edits].map(fillerIn));
  },
  narratedCharacters: (limit) =>
    fillerIn(speakable({ text: `${filler(49)} `.repeat(limit / 25), source: "hook" })),
  deviceNameCharacters: (limit) => deviceName(filler(2 * limit), []).length,
};

const lists: Record<string, Row> = {
  backlogIssues(limit) {
    const issue = (number: number) => ({
      number,
      title: "a",
      url: `https://github.com/acme/shop/issues/${number}`,
    });
    const { issues, isWhole } = readUntaken(several(2 * limit, issue), "/shop");
    expect(isWhole).toBe(false);
    return issues.length;
  },
  mapHistoryEntries(limit) {
    let map = blankMap({ id: "a", name: "a", about: "", sources: [] }, 0);
    for (let at = 0; at < 2 * limit; at++) {
      const parts = [{ ...PART, name: `Version ${at}` }];
      map = nextVersion(map, { ...emptyArchitecture, parts }, { at, by: "scan", summary: "", commits: [] });
    }
    expect(map.history[0].version).toBe(2 * limit);
    return map.history.length;
  },
  planWindowDays(limit) {
    const windows = several(2 * limit, (age) => ({
      agent: "a",
      name: `${age}`,
      reportedAt: -age * DAY_MILLISECONDS,
    }));
    return mergeWindows(windows, [], 0).length;
  },
  async keptDrops() {
    const root = folderWith();
    for (let now = 0; now < 2 * lowered("keptDrops", 5); now++) {
      await new DropFolder(root).store({ name: "a", bytes: Buffer.from("a") }, now);
    }
    return readdirSync(root).length;
  },
  async machinePanelBytes(limit) {
    const bytes = limits.panelDocumentBytes;
    let asked = 0;
    const link = {
      ask: () =>
        Effect.sync(() => {
          asked += bytes;
          return null;
        }),
    };
    const copier = new PanelCopier({
      get: (id) => Effect.succeed(emptyPanel(id)),
      mirror: () => Effect.void,
    });
    const panels = several((2 * limit) / bytes, (index) => [
      `s${index}@box`,
      { documents: [{ id: `p${index}@box`, copyOf: "1", bytes, question: null }], isOpen: true },
    ]);
    await Effect.runPromise(copier.copyAll(link, new Map(panels)));
    return asked;
  },
};

export const cutsByRule = { ...text, ...lists };
