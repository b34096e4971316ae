import { createHash, randomBytes } from "node:crypto";

/** Hex, so that it is valid in a header, a subprotocol and a URL alike. */
export function newSecret(): string {
  return randomBytes(32).toString("hex");
}

/** Secrets are kept and looked up by their hash, so neither storage nor timing gives one away. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
