/** The command table as plain JSON, so that the CLI can parse its words without loading Schema. */
export type Manifest = ReadonlyArray<ManifestCommand>;

/** Where the build puts it, beside the CLI. */
export const MANIFEST_FILE = "commands.json";

export interface ManifestCommand {
  readonly name: string;
  readonly aliases: ReadonlyArray<string>;
  readonly help: string;
  readonly runs: "host" | "window" | "local" | "cli";
  readonly hidden: boolean;
  readonly agentsMayCall: boolean;
  readonly usesEnvironment: boolean;
  readonly exitsByOutcome?: true;
  readonly fields: ReadonlyArray<ManifestField>;
}

export interface ManifestField {
  readonly name: string;
  readonly place: "positional" | "flag" | "trailing";
  readonly type: "string" | "number" | "boolean";
  readonly many: boolean;
  readonly required: boolean;
  readonly fromStdin: boolean;
  readonly choices: ReadonlyArray<string>;
  readonly description: string;
}

export function flagName(field: ManifestField): string {
  return field.name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** As the command's help writes it. */
export function fieldLabel(field: ManifestField): string {
  return field.place === "flag" ? `--${flagName(field)}` : `<${flagName(field)}>`;
}

export function onlyForPeople(command: string): string {
  return `\`ember ${command}\` is for people only, and this is an agent's session, or one that has ended. Ask the user to run it at an open prompt.`;
}
