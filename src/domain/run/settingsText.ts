import { type ParseError, parse } from "jsonc-parser";
import { membersOf } from "../json/membersOf.ts";

export type SettingsObject = Readonly<Record<string, unknown>>;

/** Reads a CLI's own settings: JSON, with comments or a BOM, or nothing at all. */
export function parseSettings(text: string | undefined, origin: string): SettingsObject {
  const source = (text ?? "").replace(/^\ufeff/, "");
  const errors: ParseError[] = [];
  const value: unknown = parse(source, errors, { allowTrailingComma: true, allowEmptyContent: true });

  const [error] = errors;
  if (error) {
    const line = source.slice(0, error.offset).split("\n").length;
    throw new Error(`line ${line} of ${origin} is not valid JSON`);
  }
  return membersOf(value);
}
