/** Between a model's call and a command: its arguments on the way in, and a failure on the way out. */

import type { JsonSchema } from "../commands/jsonSchema.ts";
import type { Tool } from "./tool.ts";

/**
 * Models send null for what they leave out, JSON inside a string, and a choice in another letter case.
 * Some CLIs add arguments of their own. Whatever is still wrong after this, the host names.
 */
export function inputOf(tool: Tool, given: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const fields = Object.entries(tool.inputSchema.properties ?? {});
  const present = fields.filter(([name]) => given[name] !== undefined && given[name] !== null);
  return Object.fromEntries(present.map(([name, schema]) => [name, asMeant(given[name], schema)]));
}

function asMeant(value: unknown, schema: JsonSchema): unknown {
  if (typeof value !== "string") {
    return value;
  }
  if (schema.type === "string") {
    return schema.enum?.find((choice) => choice.toLowerCase() === value.trim().toLowerCase()) ?? value;
  }
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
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
