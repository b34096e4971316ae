import headless from "@xterm/headless";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { expect } from "vitest";
import which from "which";
import { AttachmentsLive } from "../../layers/Attachments/AttachmentsLive.ts";
import { SkillsLive } from "../../layers/Skills/SkillsLive.ts";
import { TranscriptsLive } from "../../layers/Transcripts/TranscriptsLive.ts";
import { Attachments } from "../../services/Attachments.ts";
import { Config } from "../../services/Config.ts";
import { Processes } from "../../services/Processes.ts";
import { defaultSettings } from "../../src/domain/config/settings.ts";
import { eventually, liveProcesses, openTerminal } from "./liveProcesses.ts";

export interface ShellOptions {
  args?: string[];
  /** By their path in the scratch home. */
  files?: Record<string, string>;
  /** `~` in a value stands for the scratch home. */
  variables?: Record<string, string>;
  shellIntegration?: boolean;
}

/** A real shell with Ember's integration, drawn on a terminal. Its prompt must end in `>`. */
export async function realShell(program: string, options: ShellOptions = {}) {
  const { args = [], files = {}, variables = {}, shellIntegration = true } = options;
  const home = liveProcesses(files, { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" });
  const config = Layer.mock(Config, { settings: Effect.succeed({ ...defaultSettings, shellIntegration }) });
  const layer = AttachmentsLive.pipe(
    Layer.provide(SkillsLive),
    Layer.provideMerge([home.layer, config, TranscriptsLive]),
  );

  const launch = await Effect.runPromise(
    Effect.gen(function* () {
      const processes = yield* Processes;
      const added = Object.entries(variables).map(([name, value]) => [
        name,
        value.replace("~", home.userHome),
      ]);
      const environment = yield* processes.environment({ ...home.environment, ...Object.fromEntries(added) });
      const plain = yield* processes.prepare({
        program: which.sync(program),
        args,
        cwd: home.userHome,
        environment,
      });
      return yield* Attachments.use((attachments) => attachments.toShell(plain));
    }).pipe(Effect.provide(layer)),
  );

  const screen = new headless.Terminal({ cols: 120, rows: 40, allowProposedApi: true });
  /** OSC 133 payloads, without their options. */
  const marks: string[] = [];
  const folders: string[] = [];
  let inputColumn = -1;
  screen.parser.registerOscHandler(133, (payload) => {
    marks.push(/^D;\d+|^./.exec(payload)?.[0] ?? "");
    inputColumn = payload === "B" ? screen.buffer.active.cursorX : inputColumn;
    return true;
  });
  screen.parser.registerOscHandler(7, (payload) => folders.push(payload) > 0);

  const terminal = await openTerminal(home.layer, launch, (text) => screen.write(text));
  screen.onData((reply) => terminal.pty.write(reply));

  const row = () => screen.buffer.active.baseY + screen.buffer.active.cursorY;
  const lineAt = (index: number) =>
    screen.buffer.active.getLine(index)?.translateToString(true).trimEnd() ?? "";
  const linesFrom = (first: number) =>
    Array.from({ length: row() - first + 1 }, (_, index) => lineAt(first + index));

  function promptBelow(previousRow: number) {
    return eventually(() => {
      const isUp =
        row() > previousRow && lineAt(row()).endsWith(">") && (!shellIntegration || marks.length > 0);
      expect(isUp, `no prompt in:\n${linesFrom(0).join("\n")}`).toBe(true);
    });
  }

  /** Types a line, and gives what it printed and the marks from Enter to the next prompt. */
  async function run(line: string) {
    const start = { row: row(), marks: marks.length };
    terminal.pty.write(`${line}\r`);
    await promptBelow(start.row);
    const all = marks.slice(start.marks).join(" ");
    // A line editor may draw the prompt again, and with it the mark at its end.
    return {
      output: linesFrom(start.row + 1)
        .slice(0, -1)
        .join("\n"),
      marks: all.replace(/^(B ?)+|( ?B)+$/g, "").trim(),
    };
  }

  await promptBelow(-1);
  return {
    ...terminal,
    home,
    marks,
    folders,
    run,
    prompt: () => lineAt(row()),
    lines: () => linesFrom(0),
    inputColumn: () => inputColumn,
  };
}
