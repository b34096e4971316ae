import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as SchemaIssue from "effect/SchemaIssue";
import type { Node } from "jsonc-parser";
import type { JsonSchema } from "../commands/jsonSchema.ts";
import { bindingFaults } from "../keys/keymap.ts";
import { oneLine } from "../text/oneLine.ts";
import { describeUnknownTheme, findTheme } from "../theme/catalog.ts";
import { lineAt, membersOf, parseJsonc, plainValue } from "./jsonc.ts";
import { valueAt } from "./paths.ts";
import { CONFIG_VERSION, type ConfigProblem, defaultSettings, Mode, Settings } from "./settings.ts";
import {
  describeAllowed,
  describeUnknown,
  memberOf,
  type SettingPath,
  sameWord,
  settingsShape,
  shapeAt,
  showPath,
} from "./shape.ts";
import { readTypedValue } from "./typedValue.ts";

export interface Fault {
  /** `file`: nothing can be read. `value`: one setting is wrong. `ignored`: a key has no effect. */
  readonly kind: "file" | "value" | "ignored";
  readonly path: SettingPath;
  readonly message: string;
  readonly offset: number;
}

export interface Reading {
  /** Absent unless every fault is of the kind `ignored`. */
  readonly settings: Settings | undefined;
  /** The gravest first. */
  readonly faults: ReadonlyArray<Fault>;
}

/** Keys that describe the file, and are not settings. */
const FILE_KEYS = ["$schema", "version"];
const MOST_WARNINGS = 100;

const decodeSettings = Schema.decodeUnknownResult(Settings);
const listIssues = SchemaIssue.makeFormatterStandardSchemaV1();

export function readConfig(text: string): Reading {
  const { root, syntaxError } = parseJsonc(text);
  if (syntaxError) {
    return unreadable(syntaxError.message, syntaxError.offset);
  }
  if (root === undefined) {
    return { settings: defaultSettings, faults: [] };
  }
  if (root.type !== "object") {
    return unreadable("The settings must be one object, in { }.", root.offset);
  }

  const version = membersOf(root).findLast(({ key }) => sameWord(key, "version"))?.value;
  if (version && Number(version.value) !== CONFIG_VERSION) {
    const message =
      Number(version.value) > CONFIG_VERSION
        ? `A newer Ember wrote this file, and this one reads version ${CONFIG_VERSION}. Upgrade Ember.`
        : `version must be the number ${CONFIG_VERSION}.`;
    return unreadable(message, version.offset);
  }

  const notes: Notes = { ignored: [], offsets: new Map() };
  const value = normalise(root, settingsShape, [], notes);
  const decoded = decodeSettings(value, { errors: "all" });
  if (Result.isSuccess(decoded)) {
    return {
      settings: decoded.success,
      faults: [
        ...unknownThemes(decoded.success, notes),
        ...badBindings(decoded.success, notes),
        ...notes.ignored,
      ],
    };
  }

  const wrong = listIssues(decoded.failure.issue).issues.map((issue): Fault => {
    const path = (issue.path ?? []).map(String);
    return { kind: "value", path, message: describeWrong(path, value), offset: offsetOf(path, notes) };
  });
  wrong.sort((first, second) => first.offset - second.offset);
  return { settings: undefined, faults: [...wrong, ...notes.ignored] };
}

export function problemOf(text: string, fault: Fault): ConfigProblem {
  const { line, lineText } = lineAt(text, fault.offset);
  const severity = fault.kind === "ignored" ? "warning" : "error";
  return { severity, message: fault.message, line, lineText: oneLine(lineText, 200) };
}

export function describeProblem(file: string, problem: ConfigProblem): string {
  return `${file}, line ${problem.line}: ${problem.message}`;
}

function unreadable(message: string, offset: number): Reading {
  return { settings: undefined, faults: [{ kind: "file", path: [], message, offset }] };
}

interface Notes {
  readonly ignored: Fault[];
  /** Where each value starts, by its path as JSON. */
  readonly offsets: Map<string, number>;
}

/** The node's value, with keys and choices in their proper case, "14" as 14, and no unknown keys. */
function normalise(node: Node, shape: JsonSchema, path: SettingPath, notes: Notes): unknown {
  notes.offsets.set(JSON.stringify(path), node.offset);
  if (path.length === 3 && showPath(path.slice(0, 2)) === "keys.bindings") {
    return bindingWords(plainValue(node));
  }
  if (node.type === "string" && shape.type !== "object" && shape.type !== "array") {
    return readTypedValue(node.value, shape);
  }
  const { items } = shape;
  if (node.type === "array" && items) {
    return node.children?.map((child, index) => normalise(child, items, [...path, String(index)], notes));
  }
  if (node.type !== "object" || shape.type !== "object") {
    return plainValue(node);
  }

  const members = new Map<string, unknown>();
  for (const { key, property, value } of membersOf(node)) {
    const member = memberOf(shape, key);
    const warn = (describe: () => string) => {
      if (notes.ignored.length < MOST_WARNINGS) {
        const offset = property.offset;
        notes.ignored.push({ kind: "ignored", path: [...path, key], message: describe(), offset });
      }
    };

    if (member) {
      const memberPath = [...path, member.key];
      if (members.has(member.key)) {
        warn(() => `${showPath(memberPath)} appears twice, and only this one counts. Merge the two.`);
      }
      members.set(member.key, normalise(value, member.shape, memberPath, notes));
    } else if (path.length > 0 || !FILE_KEYS.includes(key.toLowerCase())) {
      warn(() => describeUnknown(path, key));
    }
  }
  return Object.fromEntries(members);
}

function unknownThemes({ theme, themes }: Settings, notes: Notes): Fault[] {
  return Mode.literals
    .filter((side) => findTheme(themes, theme[side]) === undefined)
    .map((side) => {
      const path = ["theme", side];
      const message = describeUnknownTheme(themes, theme[side]);
      return { kind: "ignored", path, message, offset: offsetOf(path, notes) };
    });
}

/** As text, so that a binding of the wrong type costs only itself. Other terminals free a key with `null`. */
function bindingWords(value: unknown): string {
  if (value === null || value === false) {
    return "";
  }
  return typeof value === "string" ? value : JSON.stringify(value);
}

function badBindings({ keys }: Settings, notes: Notes): Fault[] {
  return bindingFaults(keys.bindings)
    .slice(0, MOST_WARNINGS)
    .map(({ key, message }) => {
      const path = ["keys", "bindings", key];
      return { kind: "ignored", path, message, offset: offsetOf(path, notes) };
    });
}

/** A missing key has no place of its own, so it gets that of the object that lacks it. */
function offsetOf(path: SettingPath, notes: Notes): number {
  return notes.offsets.get(JSON.stringify(path)) ?? offsetOf(path.slice(0, -1), notes);
}

function describeWrong(path: SettingPath, root: unknown): string {
  const allowed = describeAllowed(shapeAt(path) ?? {});
  const found = valueAt(root, path);
  if (found === undefined) {
    return `${showPath(path)} is missing. It must be ${allowed}.`;
  }
  const shown = typeof found === "number" ? String(found) : JSON.stringify(found);
  return `${showPath(path)} must be ${allowed}, not ${oneLine(shown, 40)}.`;
}
