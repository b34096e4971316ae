import { loadTool } from "./tools.ts";

/** The part of `sharp` that is used here. */
interface Image {
  png(): Image;
  gif(options: object): Image;
  toFile(path: string): Promise<unknown>;
}

export function image(input: Buffer | Buffer[], options: object = {}): Image {
  return loadTool<(input: Buffer | Buffer[], options: object) => Image>("sharp")(input, options);
}
