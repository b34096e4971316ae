import { limits } from "../limits.ts";
import type { Block, BlockChanges } from "./block.ts";
import type { BlockEvent, OutputEnd } from "./events.ts";

export interface KeptBlock {
  readonly block: Block;
  readonly end: OutputEnd | null;
  /** Some of its output was wiped from the screen. */
  readonly isClipped: boolean;
  readonly revision: number;
}

type Event<Kind> = Extract<BlockEvent, { kind: Kind }>;

function outcomeOf(block: Block, { exitCode, hasRed }: Event<"finished">): Block["outcome"] {
  if (block.guessed) {
    return hasRed ? "failure" : "success";
  }
  if (exitCode === null) {
    return "unknown";
  }
  return exitCode === 0 ? "success" : "failure";
}

/** One pane's blocks, oldest first. Only the last can be running. */
export class BlockList {
  revision = 0;
  oldestLine = 0;
  /** The id of the latest command, whose block may be gone. Zero before the first. */
  lastId = 0;
  private readonly kept: KeptBlock[] = [];

  get running(): Block | undefined {
    const block = this.kept.at(-1)?.block;
    return block?.outcome === "running" ? block : undefined;
  }

  find(id: number): KeptBlock | undefined {
    return this.kept.findLast(({ block }) => block.id === id);
  }

  changesSince(revision: number): BlockChanges {
    return {
      revision: this.revision,
      ids: this.kept.map(({ block }) => block.id),
      changed: this.kept.filter((entry) => entry.revision > revision).map(({ block }) => block),
    };
  }

  /** Gives the block whose command the event has finished, if any. */
  take(event: BlockEvent, now: number): Block | undefined {
    switch (event.kind) {
      case "prompt":
        this.makeRoom(event.line, now);
        return undefined;
      case "started":
        this.start(event, now);
        return undefined;
      case "finished":
        return this.finish(event, now);
      case "erased":
        this.erase(event.line);
        return undefined;
      case "trimmed":
        this.trim(event.line);
        return undefined;
    }
  }

  private start({ line, outputLine, command, guessed }: Event<"started">, now: number): void {
    this.makeRoom(line, now);
    const block: Block = {
      id: ++this.lastId,
      command,
      line,
      outputLine,
      endLine: null,
      outcome: "running",
      exitCode: null,
      guessed,
      startedAt: now,
      milliseconds: null,
    };
    this.kept.push({ block, end: null, isClipped: false, revision: ++this.revision });
    if (this.kept.length > limits.blocks) {
      this.kept.shift();
    }
  }

  private finish(event: Event<"finished">, now: number): Block | undefined {
    const { running } = this;
    if (running === undefined) {
      return undefined;
    }
    const outcome = outcomeOf(running, event);
    this.changeLast({ outcome, exitCode: event.exitCode, milliseconds: now - running.startedAt });
    return this.endLast(event.end);
  }

  /** A prompt at `line` ends a command that never said it had finished, such as `ssh` or `exec`. */
  private makeRoom(line: number, now: number): void {
    if (this.running?.guessed) {
      // It was typed before the first prompt of a shell that turns out to give marks.
      this.dropLast();
    }
    this.finish({ kind: "finished", end: { line, length: 0 }, exitCode: null, hasRed: false }, now);
    this.dropFrom(line);
  }

  private erase(line: number): void {
    const { running } = this;
    if (running !== undefined && running.outputLine >= line) {
      const moved = this.kept.pop() as KeptBlock;
      this.dropFrom(line);
      this.kept.push(moved);
      this.changeLast({ line: Math.min(running.line, line), outputLine: line });
      return;
    }

    this.dropFrom(line);
    const last = this.kept.at(-1);
    if (last !== undefined && (last.block.endLine ?? Number.POSITIVE_INFINITY) > line) {
      this.changeLast({}, { isClipped: true });
      if (running === undefined) {
        this.endLast({ line, length: 0 });
      }
    }
  }

  private trim(line: number): void {
    this.oldestLine = line;
    while ((this.kept[0]?.block.endLine ?? Number.POSITIVE_INFINITY) <= line) {
      this.kept.shift();
      this.revision++;
    }
  }

  private dropFrom(line: number): void {
    while ((this.kept.at(-1)?.block.line ?? -1) >= line) {
      this.dropLast();
    }
  }

  private dropLast(): void {
    this.kept.pop();
    this.revision++;
  }

  private endLast(reported: OutputEnd): Block {
    const { outputLine } = (this.kept.at(-1) as KeptBlock).block;
    const end = reported.line < outputLine ? { line: outputLine, length: 0 } : reported;
    return this.changeLast({ endLine: end.line + (end.length > 0 ? 1 : 0) }, { end });
  }

  private changeLast(change: Partial<Block>, more: Partial<KeptBlock> = {}): Block {
    const last = this.kept.pop() as KeptBlock;
    const block = { ...last.block, ...change };
    this.kept.push({ ...last, ...more, block, revision: ++this.revision });
    return block;
  }
}
