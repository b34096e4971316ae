/** Between a model's call and a command: its arguments on the way in, and a failure on the way out. */

import type { JsonSchema } from "../commands/jsonSchema.ts";
import type { Tool } from "./tool.ts";

/**
 * Models send null for what they leave out, JSON inside a string, a choice in another letter case,
 * a number for a name, and one item for a list. Some CLIs add arguments of their own. Whatever is
 * still wrong after this, the host names.
 */
export function inputOf(tool: Tool, given: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const fields = Object.entries(tool.inputSchema.properties ?? {});
  const present = fields.filter(([name]) => given[name] !== undefined && given[name] !== null);
  const meant = present.map(([name, schema]) => [name, asMeant(given[name], schema)]);
  return { ...Object.fromEntries(meant), ...tool.preset };
}

function asMeant(value: unknown, schema: JsonSchema): unknown {
  if (typeof value !== "string") {
    return typeof value === "number" && schema.type === "string" ? String(value) : value;
  }
  if (schema.type === "string") {
    return schema.enum?.find((choice) => choice.toLowerCase() === value.trim().toLowerCase()) ?? value;
  }
  try {
    return JSON.parse(value);
  } catch {
    return schema.type === "array" && !value.trimStart().startsWith("[") ? [value] : value;
  }
}

/** The host would take some of these for the caller's own session, so they are checked here. */
export function missingArgument(tool: Tool, input: Readonly<Record<string, unknown>>): string | undefined {
  const missing = tool.inputSchema.required?.find((name) => input[name] === undefined);
  return (
    missing && explainBadInput(tool, `Bad ${missing}: Missing key. See \`ember ${tool.command} --help\`.`)
  );
}

/** Gemini takes a result that parses as JSON for a structured one, and fails the call unless it is an object. */
export function asResult(text: string): string {
  try {
    JSON.parse(text);
  } catch {
    return text;
  }
  return text.trimStart().startsWith("{") ? text : `Result: ${text}`;
}

/** A model that has only tools cannot run the command that a message points to. */
export function inToolWords(tools: ReadonlyArray<Tool>, message: string): string {
  return message.replace(
    /(?:([Rr])un )?`ember ([a-z ]+)`/g,
    (words, initial: string | undefined, command: string) => {
      const name = tools.find((tool) => tool.command === command)?.name;
      const verb = { R: "Call ", r: "call " }[initial ?? ""] ?? "";
      return name === undefined ? words : `${verb}${name}`;
    },
  );
}

/** The host points to a command's help, where a model needs the tool's arguments. */
export function explainBadInput(tool: Tool, message: string): string {
  const { properties = {}, required = [] } = tool.inputSchema;
  const names = Object.keys(properties).map((name) =>
    required.includes(name) ? `${name} (required)` : name,
  );
  const usage = `${tool.name} takes ${names.join(", ") || "no arguments"}.`;
  return message.replace(`See \`ember ${tool.command} --help\`.`, usage);
}
