import * as Schema from "effect/Schema";
import type { English } from "../language/catalog.ts";

export const Capability = Schema.Struct({
  has: Schema.Boolean,
  /** How it is had, or why it is lacking: a phrase that can follow a colon. */
  note: Schema.String,
});
export type Capability = typeof Capability.Type;

export const Capabilities = Schema.Struct({
  trueStatus: Capability,
  questions: Capability,
  delivery: Capability,
  resume: Capability,
  hooks: Capability,
  panel: Capability,
  skills: Capability,
  headless: Capability,
  readOnly: Capability,
  namedTools: Capability,
  connectors: Capability,
  edit: Capability,
  streaming: Capability,
  tokens: Capability,
  cost: Capability,
});
export type Capabilities = typeof Capabilities.Type;
export type CapabilityName = keyof Capabilities;

/** In the order they are shown. */
export const capabilityLabels: Readonly<Record<CapabilityName, English>> = {
  trueStatus: "Reports its own state",
  questions: "Questions and their options",
  delivery: "Takes briefs",
  resume: "Resumes after a restart",
  hooks: "Hooks",
  panel: "Draws on the panel",
  skills: "Ember's skills",
  headless: "Headless runs",
  readOnly: "Read-only runs",
  namedTools: "Runs with named tools only",
  connectors: "Runs with your connectors only",
  edit: "Edit runs",
  streaming: "Streamed replies",
  tokens: "Tokens of a run",
  cost: "Cost of a run",
};

export const capabilityNames = Object.keys(capabilityLabels) as ReadonlyArray<CapabilityName>;

export function has(how: string): Capability {
  return { has: true, note: how };
}

export function lacks(why: string): Capability {
  return { has: false, note: why };
}

/** What is left once the settings that turn attachments off have had their say. */
export function underSettings(
  capabilities: Capabilities,
  { tools, skills }: { readonly tools: boolean; readonly skills: boolean },
): Capabilities {
  const unlessOff = (capability: Capability, isOn: boolean, why: string) =>
    capability.has && !isOn ? lacks(why) : capability;

  return {
    ...capabilities,
    panel: unlessOff(capabilities.panel, tools, "`agent.tools` is off, so only through the `ember` command"),
    skills: unlessOff(
      capabilities.skills,
      skills,
      "`agent.skills` is off, so only those that you have installed",
    ),
  };
}
