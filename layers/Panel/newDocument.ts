import { randomBytes } from "node:crypto";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { PanelDocument } from "../../src/domain/panel/panel.ts";

type Particulars = Pick<PanelDocument, "title" | "format" | "author"> & Partial<PanelDocument>;

export function newDocument(particulars: Particulars, content: string): Effect.Effect<PanelDocument> {
  return Effect.map(Clock.currentTimeMillis, (shownAt) => ({
    id: `p${randomBytes(5).toString("hex")}`,
    language: "",
    shownAt,
    bytes: Buffer.byteLength(content),
    address: null,
    mayUseNetwork: false,
    question: null,
    ...particulars,
  }));
}
