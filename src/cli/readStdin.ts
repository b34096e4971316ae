import { ClientError } from "../client/hostSocket.ts";
import { describeBytes, limits } from "../domain/limits.ts";

export async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += (chunk as Buffer).length;
    if (size > limits.requestBytes) {
      const limit = describeBytes(limits.requestBytes);
      throw new ClientError("refused", `Standard input is over the limit of ${limit}. Send less at once.`);
    }
    chunks.push(chunk as Buffer);
  }

  // Windows PowerShell writes files as UTF-16. Either decoder drops the byte order mark.
  const bytes = Buffer.concat(chunks);
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}
