import { appendFile, mkdir, mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { type DropPiece, DropRefused } from "../../services/Drops.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { dropName } from "../../src/domain/pane/dropName.ts";
import { DAY_MILLISECONDS } from "../../src/domain/time/durations.ts";

/** A drop's folder is named for when it began. Nothing else in the folder is Ember's to delete. */
const DROP_FOLDER = /^(\d+)-\w{6}$/;

async function sizeOf(folder: string): Promise<number> {
  const files = await Promise.all((await readdir(folder)).map((name) => stat(join(folder, name))));
  return files.reduce((sum, file) => sum + file.size, 0);
}

/** Each drop has a folder of its own, so that its file can keep its name. */
export class DropFolder {
  private readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  async store(piece: DropPiece, now: number): Promise<{ drop: string; path: string }> {
    if (piece.drop !== undefined && !DROP_FOLDER.test(piece.drop)) {
      throw new DropRefused({ message: "There is no such drop. Drop the file again." });
    }

    const drop = piece.drop ?? (await this.begin(now));
    const folder = join(this.root, drop);
    if ((await sizeOf(folder)) + piece.bytes.length > limits.droppedFileBytes) {
      await rm(folder, { recursive: true });
      const message = `The file is over ${describeBytes(limits.droppedFileBytes)}. Type its path instead.`;
      throw new DropRefused({ message });
    }

    const path = join(folder, dropName(piece.name));
    await appendFile(path, piece.bytes, { mode: 0o600 });
    return { drop, path };
  }

  /** Deletes the drops that are too old, and the oldest of the rest until one more of any size would fit. */
  async sweep(now: number): Promise<void> {
    const names = await readdir(this.root).catch(() => []);
    const newestFirst = names
      .filter((name) => DROP_FOLDER.test(name))
      .map((name) => ({ folder: join(this.root, name), began: Number.parseInt(name, 10) }))
      .sort((left, right) => right.began - left.began);

    let bytes = limits.droppedFileBytes;
    for (const [index, { folder, began }] of newestFirst.entries()) {
      bytes += await sizeOf(folder).catch(() => 0);
      const isOld = now - began >= limits.keptDropDays * DAY_MILLISECONDS;
      if (isOld || bytes > limits.keptDropBytes || index + 1 >= limits.keptDrops) {
        await rm(folder, { recursive: true, force: true });
      }
    }
  }

  private async begin(now: number): Promise<string> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    await this.sweep(now);
    return basename(await mkdtemp(join(this.root, `${Math.floor(now)}-`)));
  }
}
