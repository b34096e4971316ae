/** The text of `config.json` and `state.json`, as Ember, another tool or a person left it. */

import { isObject } from "effect/Predicate";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as SchemaIssue from "effect/SchemaIssue";
import { lineAt, parseJsonc, plainValue } from "../config/jsonc.ts";
import { nearest } from "../text/nearest.ts";
import { oneLine } from "../text/oneLine.ts";
import { CONFIG_VERSION, defaultConfig, LoopConfig } from "./config.ts";
import { loopPaths } from "./paths.ts";
import { LoopState, STATE_VERSION } from "./state.ts";

type Table = Readonly<Record<string, unknown>>;

const listIssues = SchemaIssue.makeFormatterStandardSchemaV1();

function isTable(value: unknown): value is Table {
  return isObject(value);
}

function parseValue(file: string, text: string): Result.Result<unknown, string> {
  try {
    // A long night's state is large, and this is the quicker parser by far.
    return Result.succeed(JSON.parse(text));
  } catch {
    const { root, syntaxError } = parseJsonc(text);
    return syntaxError === undefined
      ? Result.succeed(root === undefined ? {} : plainValue(root))
      : Result.fail(`${file}, line ${lineAt(text, syntaxError.offset).line}: ${syntaxError.message}`);
  }
}

function parseTable(file: string, text: string, version: number): Result.Result<Table, string> {
  return Result.flatMap(parseValue(file, text), (value) => {
    if (!isTable(value)) {
      return Result.fail(`${file} must hold an object, in { }.`);
    }
    return Number(value.version) > version
      ? Result.fail(
          `${file} is from a newer Ember (version ${Number(value.version)}). Upgrade Ember to use it.`,
        )
      : Result.succeed(value);
  });
}

function decode<Value>(
  file: string,
  schema: Schema.Codec<Value, unknown>,
  table: Table,
): Result.Result<Value, string> {
  return Result.mapError(Schema.decodeUnknownResult(schema)(table), ({ issue }) => {
    const [first] = listIssues(issue).issues;
    const path = (first?.path ?? []).map((key) => String(typeof key === "object" ? key.key : key)).join(".");
    return oneLine(`${file}, at ${path}: ${first?.message}. Correct that value.`, 400);
  });
}

/** Puts back the keys that decoding dropped, so that writing the state loses nothing of another tool's. */
function withUnknownKeys<Value>(decoded: Value, raw: unknown): Value {
  if (Array.isArray(decoded) && Array.isArray(raw)) {
    return decoded.map((item, index) => withUnknownKeys(item, raw[index])) as Value;
  }
  if (!isTable(decoded) || !isTable(raw) || decoded === raw) {
    return decoded;
  }
  const known = Object.entries(decoded).map(([key, value]) => [key, withUnknownKeys(value, raw[key])]);
  return { ...raw, ...Object.fromEntries(known) };
}

export function decodeState(text: string): Result.Result<LoopState, string> {
  return Result.flatMap(parseTable(loopPaths.state, text, STATE_VERSION), (table) =>
    Result.map(decode(loopPaths.state, LoopState, table), (state) => withUnknownKeys(state, table)),
  );
}

/** `"3"` for 3, `"false"` for false, and one command for a list of them. */
function asKindOf(example: unknown, value: unknown): unknown {
  if (typeof value !== "string") {
    return value;
  }
  if (typeof example === "number" && /^\s*\d+(?:\.\d{1,2})?\s*$/.test(value)) {
    return Number(value);
  }
  if (typeof example === "boolean" && /^(?:true|false)$/i.test(value)) {
    return value.toLowerCase() === "true";
  }
  if (example === null) {
    return value.trim() || null;
  }
  return Array.isArray(example) ? [value] : value;
}

/** Spells each key as the defaults do, and drops a null, which asks for the default. */
function tidied(table: Table, defaults: Table, within: string, warnings: string[]): Table {
  const loose = (key: string): string => key.toLowerCase().replace(/[-_\s]/g, "");
  const keys = Object.keys(defaults);
  const pairs = Object.entries(table).flatMap(([written, value]) => {
    const key = keys.find((known) => loose(known) === loose(written));
    if (key === undefined && !written.startsWith("$")) {
      const meant = nearest(written, keys);
      const advice = meant === undefined ? "" : ` Did you mean ${within}${meant}?`;
      warnings.push(
        `${loopPaths.config} has the key ${within}${oneLine(written, 60)}, which Ember does not use.${advice}`,
      );
    }
    if (key === undefined || value === null) {
      return [];
    }
    const example = defaults[key];
    const isSection = isTable(example) && isTable(value);
    return [[key, isSection ? tidied(value, example, `${key}.`, warnings) : asKindOf(example, value)]];
  });
  return Object.fromEntries(pairs);
}

export function decodeConfig(
  text: string,
): Result.Result<{ config: LoopConfig; warnings: ReadonlyArray<string> }, string> {
  const warnings: string[] = [];
  return parseTable(loopPaths.config, text, CONFIG_VERSION).pipe(
    Result.flatMap((table) =>
      decode(loopPaths.config, LoopConfig, tidied(table, defaultConfig, "", warnings)),
    ),
    Result.map((config) => ({ config, warnings })),
  );
}
