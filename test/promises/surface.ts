/** All that a program may rely on, as one line for each fact. */

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as Schema from "effect/Schema";
import { projectRoot } from "../../scripts/build/paths.ts";
import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { flagName, type ManifestCommand } from "../../src/domain/commands/manifest.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { Settings } from "../../src/domain/config/settings.ts";
import { DOCUMENT_PREFIX, routes } from "../../src/domain/host/routes.ts";
import { LoopConfig } from "../../src/domain/loop/config.ts";
import { buildTools } from "../../src/domain/mcp/buildTools.ts";
import { LOOP_VARIABLE } from "../../src/domain/process/variables.ts";
import { makeRepository } from "../support/repository.ts";
import { type ScratchEmber, scratchEmber } from "../support/scratchEmber.ts";
import { filesUnder } from "./keptHome.ts";

export const SURFACE_FILE = join(import.meta.dirname, "..", "fixtures", "surface.txt");

/** The variables that people set for Ember. Those that Ember sets are taken from a real session. */
const READ_VARIABLES = ["EMBER_HOME", "EMBER_NOTES_DIR", "EMBER_WINDOW", "EMBER_KEYCHAIN"];
/** Hidden commands that saved completion scripts and other machines call. */
const CALLED_BY_OTHER_VERSIONS = ["complete", "remote serve"];
const PRIVATE_VARIABLE = /^EMBER_(SHELL_|TREE|LINEAR_URL|KEYCHAIN)/;

/** Each path in a JSON Schema with its type, and with each value where there is a list of them. */
function shapeOf(schema, path: string, definitions = {}, within: string[] = []): string[] {
  const name = schema.$ref?.split("/").at(-1);
  if (name !== undefined) {
    return within.includes(name) ? [] : shapeOf(definitions[name], path, definitions, [...within, name]);
  }

  const below = (child, step: string) => shapeOf(child, path + step, definitions, within);
  const choices = schema.type === "string" ? (schema.enum ?? []) : [];
  const isLeaf = ["string", "number", "integer", "boolean"].includes(schema.type);
  return [
    ...(schema.anyOf ?? []).flatMap((member) => below(member, "")),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, child]) => {
      const facts = below(child, `.${key}`);
      const caveats = schema.required?.includes(key) ? [] : [`${path}.${key} may be absent`];
      return [...(facts.length > 0 ? facts : [`${path}.${key}`]), ...caveats];
    }),
    ...(schema.items ? below(schema.items, "[]") : []),
    ...(typeof schema.additionalProperties === "object" ? below(schema.additionalProperties, ".*") : []),
    ...(schema.type === "null" ? [`${path} may be null`] : []),
    ...choices.map((choice) => `${path} = ${choice}`),
    ...(isLeaf && choices.length === 0 ? [`${path}: ${schema.type}`] : []),
  ];
}

function shapeOfSchema(schema: Schema.Top): string[] {
  const document = Schema.toJsonSchemaDocument(schema);
  return shapeOf(document.schema, "", document.definitions);
}

/** What a reader of a result must be ready for. To a writer of input it is only a freedom. */
const isCaveat = (fact: string) => / may be (null|absent)$/.test(fact);

const shapeOfInput = (facts: string[]) => facts.filter((fact) => !isCaveat(fact));

function wordsOf({ aliases, agentsMayCall, fields }: ManifestCommand): string[] {
  const ofFields = fields.flatMap((field, index) => {
    const names = {
      flag: `--${flagName(field)}`,
      positional: `word ${index + 1}`,
      trailing: "words after --",
    };
    const name = names[field.place];
    return [
      `takes ${name}: ${field.type}`,
      ...field.choices.map((choice) => `takes ${name} = ${choice}`),
      ...(field.many ? [`takes many of ${name}`] : []),
      ...(field.fromStdin ? [`takes - as ${name}`] : []),
      ...(field.required ? [`requires ${name}`] : []),
    ];
  });
  const forAgents = agentsMayCall ? ["is open to agents"] : [];
  return ["exists", ...aliases.map((alias) => `is also ${alias}`), ...forAgents, ...ofFields];
}

/** The dispatcher encodes each result with the spec's schema, so these are the fields that `--json` prints. */
function commands(): string[] {
  const specs = commandTable.filter(({ hidden, name }) => !hidden || CALLED_BY_OTHER_VERSIONS.includes(name));
  return buildManifest(specs).flatMap((command, index) => {
    const results = shapeOfSchema(specs[index].output).map((field) => `gives ${field}`);
    return [...wordsOf(command), ...results].map((fact) => `ember ${command.name} | ${fact}`);
  });
}

function tools(): string[] {
  return buildTools(commandTable).flatMap(({ name, inputSchema }) =>
    [
      "exists",
      ...shapeOfInput(shapeOf(inputSchema, "")).map((field) => `takes ${field}`),
      ...(inputSchema.required ?? []).map((field) => `requires ${field}`),
    ].map((fact) => `tool ${name} | ${fact}`),
  );
}

function readVariables(): string[] {
  const source = ["src", "layers", "bin"]
    .flatMap((folder) => filesUnder(join(projectRoot, folder)).map((file) => join(projectRoot, folder, file)))
    .map((file) => readFileSync(file, "utf8"))
    .join("\n");
  return READ_VARIABLES.filter((name) => new RegExp(`\\.${name}\\b|"${name}"`).test(source));
}

async function setVariables(ember: ScratchEmber, settingsFile: string): Promise<string[]> {
  const project = makeRepository(join(ember.userHome, `shop${dirname(settingsFile)}`), {
    [settingsFile]: "",
  });
  const { path } = await ember.json("workspace", "new", "probe", "--project", project);
  const { id } = await ember.json("new", path, "--", "sh", "-c", "printenv; echo printed all");
  await ember.text("wait", id, "--text", "printed all");
  const printed = await ember.text("read", id, "--lines", "200");
  const names = printed.match(/^(EMBER_|ENSEMBLR_|CONDUCTOR_|TERM_PROGRAM)\w*(?==)/gm) ?? [];
  return names.filter((name) => !PRIVATE_VARIABLE.test(name));
}

async function exitCodes(ember: ScratchEmber): Promise<string[]> {
  const cases = {
    success: ["list"],
    failure: ["close", "no-such-session"],
    "bad usage": ["list", "--no-such-flag"],
    timeout: ["wait", await ember.shell(), "--text", "never", "--timeout", "0.01"],
  };
  const codes = Object.entries(cases).map(
    async ([name, words]) => `${name} ${(await ember.run(words)).code}`,
  );
  return Promise.all(codes);
}

/** The CLI answers these itself, with no schema between it and the output. */
async function printedByTheCli(ember: ScratchEmber): Promise<string[]> {
  const facts = [];
  for (const name of ["version", "host start", "host status", "host stop"]) {
    const keys = Object.keys(await ember.json(...name.split(" ")));
    facts.push(...keys.map((key) => `ember ${name} | prints .${key}`));
  }
  return facts;
}

export async function presentSurface(): Promise<string[]> {
  const under = (subject: string, facts: string[]) => facts.map((fact) => `${subject} | ${fact}`);
  const ember = scratchEmber();
  try {
    const facts = [
      ...commands(),
      ...tools(),
      ...under("config.json", shapeOfInput(shapeOfSchema(Settings))),
      ...under(".ember/config.json", shapeOfInput(shapeOfSchema(LoopConfig))),
      ...under("route", [...Object.values(routes), DOCUMENT_PREFIX]),
      ...under("variable that is read", readVariables()),
      ...under("variable that is set", await setVariables(ember, ".ensemblr/settings.toml")),
      ...under("variable that is set", await setVariables(ember, ".conductor/settings.toml")),
      ...under("variable that a loop sets", [LOOP_VARIABLE]),
      ...under("exit code", await exitCodes(ember)),
      ...(await printedByTheCli(ember)),
    ];
    return [...new Set(facts)].sort();
  } finally {
    await ember.dispose();
  }
}

export function recordedSurface(): string[] {
  return readFileSync(SURFACE_FILE, "utf8").split(/\r?\n/).filter(Boolean);
}

/**
 * A fact that is gone breaks a caller, and so does a new demand on one: an argument that it must give, or a
 * field that it can no longer count on. A demand that is gone does not.
 */
export function breaks(recorded: string[], present: string[]): string[] {
  const [before, now] = [new Set(recorded), new Set(present)];
  const isDemand = (fact: string) => fact.includes(" | requires ") || isCaveat(fact);
  function wasThere(fact: string): boolean {
    if (!isCaveat(fact)) {
      return before.has(fact.replace(/ \| .*/, " | exists"));
    }
    const field = fact.replace(/ may be \w+$/, "");
    return recorded.some((old) => old.startsWith(field) && /^($|[ :.[])/.test(old.slice(field.length)));
  }
  return [
    ...recorded.filter((fact) => !now.has(fact) && !isDemand(fact)).map((fact) => `Gone: ${fact}`),
    ...present
      .filter((fact) => !before.has(fact) && isDemand(fact) && wasThere(fact))
      .map((fact) => `New: ${fact}`),
  ];
}
