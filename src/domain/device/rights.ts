/**
 * All that a device may do. A command, a field of one or a topic that is not named here is refused, so
 * whatever is added to Ember later stays closed to devices until someone opens it. docs/phone.md says
 * what each row can reach.
 */
import type { CommandInput, CommandName } from "../commands/table.ts";
import type { Topic, TopicEvent } from "../host/api.ts";
import { oneLine } from "../text/oneLine.ts";
import type { Device } from "./device.ts";

type Allowed = { readonly [Name in CommandName]?: ReadonlyArray<keyof CommandInput<Name>> };

const FOR_EVERY_DEVICE: Allowed = {
  read: ["session", "lines"],
  seen: ["session", "since"],
  answer: ["question", "option"],
  "question press": ["question", "key", "view"],
  "panel answer": ["question", "answer"],
  "panel dismiss": ["question"],
  send: ["session", "brief"],
  "brief cancel": ["brief"],
  "brief resend": ["brief"],
  "orchestrator stop": [],
  "todo read": [],
  "todo edit": ["edits"],
};

/** The orchestrator types and runs commands without asking, so to instruct it is to type. */
const WITH_TYPING: Allowed = {
  type: ["session", "text", "enter"],
  key: ["session", "keys"],
  orch: ["text", "detach"],
  "orchestrator retry": [],
  "orchestrator continue": [],
};

export const DEVICE_TOPICS = [
  "device",
  "sessions",
  "glimpses",
  "usage",
  "briefs",
  "approvals",
  "panels",
  "orchestrator",
  "todo",
] as const satisfies ReadonlyArray<Topic["topic"]>;

function fieldsIn(allowed: Allowed, command: string): ReadonlyArray<string> | undefined {
  return Object.entries(allowed).find(([name]) => name === command)?.[1];
}

/** Why the device may not make this call; undefined when it may. */
export function objectionToCall(
  { id, mayType }: Pick<Device, "id" | "mayType">,
  command: string,
  input: unknown,
): string | undefined {
  const name = oneLine(command, 60);
  const typingFields = fieldsIn(WITH_TYPING, command);
  const fields = fieldsIn(FOR_EVERY_DEVICE, command) ?? typingFields;
  if (fields === undefined) {
    return `A device may not run \`ember ${name}\`. Run it on the computer.`;
  }
  if (typingFields !== undefined && !mayType) {
    return `This device may not type. To let it, run \`ember device typing ${id} on\` on the computer.`;
  }

  const given: Readonly<Record<string, unknown>> = Object(input);
  const extra = Object.keys(given).find((field) => !fields.includes(field));
  if (extra !== undefined) {
    return `A device may not give "${oneLine(extra, 40)}" to \`ember ${name}\`. Run it on the computer.`;
  }
  if (command === "question press" && given.key === "enter" && given.view === undefined) {
    return "A device may press Enter only on a screen that it has been shown. Reload the page.";
  }
  return undefined;
}

/** A document's address is all that guards it, and a proxy that passes any `Host` on would lead there. */
export function eventForDevice(event: TopicEvent): TopicEvent {
  return event.topic === "panels"
    ? { ...event, panels: event.panels.map((panel) => ({ ...panel, url: null })) }
    : event;
}

export function mayWatch({ topic }: Topic): boolean {
  return DEVICE_TOPICS.some((allowed) => allowed === topic);
}
