import { buildManifest } from "../../../src/domain/commands/buildManifest.ts";
import type { ManifestField } from "../../../src/domain/commands/manifest.ts";
import { commandTable } from "../../../src/domain/commands/table.ts";
import type { Scene } from "./scene.ts";

/** What these are given is meant to be run, or typed as it is. */
const RUN_BY_DESIGN = ["type text", "exec line", "new command", "loop launch words", "cover typed words"];

/** With a good value in its other fields, these would end the scene or wait for ever. */
const LEFT_OUT = ["review merge", "chat terminal"];

function goodValue(command: string, field: ManifestField, { sessions, map, project }: Scene) {
  const { shell, terminal, chat } = sessions;
  const session = command.startsWith("chat") ? chat : /^(send|consult)/.test(command) ? terminal : shell;
  const byName = { session, path: "cart.js", folder: project, root: project, timeout: 0.01, noAgent: true };
  const byType = { string: field.choices[0] ?? "a", number: 1, boolean: true };
  const value = field.name === "name" && /^map (?!new)/.test(command) ? map : byName[field.name];
  return value ?? byType[field.type];
}

/** For each field of each command that takes text, a call with `text` there and good values elsewhere. */
export function callsWith(text: string, scene: Scene) {
  const commands = buildManifest(commandTable).filter(
    ({ runs, name }) => /host|local/.test(runs) && !LEFT_OUT.includes(name),
  );
  const entry = (field: ManifestField, value: unknown) => [field.name, field.many ? [value] : value];

  return commands.flatMap(({ name: command, fields }) => {
    const usual = fields
      .filter(({ required, name }) => required || /^(session|timeout|noAgent)$/.test(name))
      .map((field) => entry(field, goodValue(command, field, scene)));
    return fields
      .filter(
        ({ type, choices, name }) =>
          type === "string" && choices.length === 0 && !RUN_BY_DESIGN.includes(`${command} ${name}`),
      )
      .map((field) => ({
        command,
        field: field.name,
        input: Object.fromEntries([...usual, entry(field, text)]),
      }));
  });
}
