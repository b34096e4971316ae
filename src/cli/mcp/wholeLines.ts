import { Transform } from "node:stream";
import { describeBytes, limits } from "../../domain/limits.ts";

const LINE_FEED = 0x0a;

/**
 * Passes on one whole line at a time, and fails on one past the limit. The SDK copies all that it holds for each
 * further chunk, so a long message that reached it in pieces would take seconds.
 */
export function wholeLines(): Transform {
  let pieces: Buffer[] = [];
  let size = 0;

  return new Transform({
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(LINE_FEED, start) + 1 || chunk.length;
        pieces.push(chunk.subarray(start, end));
        size += end - start;
        start = end;

        if (size > limits.mcpMessageBytes) {
          const limit = describeBytes(limits.mcpMessageBytes);
          return done(new Error(`A message was over the limit of ${limit}. Send much less.`));
        }
        if (chunk[end - 1] === LINE_FEED) {
          this.push(Buffer.concat(pieces));
          pieces = [];
          size = 0;
        }
      }
      done();
    },
  });
}
