import type { Attach } from "../attach/attach.ts";
import type { ChatRuntime } from "../chat/runtime.ts";
import type { Typing } from "../delivery/typing.ts";
import type { Headless } from "../run/headless.ts";
import type { SkillFolders } from "../skills/skill.ts";
import type { StatusRules } from "../status/rules.ts";
import type { Meter } from "../usage/meter.ts";
import type { Capabilities } from "./capabilities.ts";
import type { Outsiders } from "./outsiders.ts";
import type { Setup } from "./setup.ts";

/** What Ember knows of one coding-agent CLI. Each is defined in its own folder under `src/agents`. */
export interface Agent {
  readonly id: string;
  readonly name: string;
  /** The commands that start it, the usual one first. */
  readonly programs: ReadonlyArray<string>;
  /** False when all of this comes from second-hand documents, because the CLI could not be run. */
  readonly verified: boolean;
  /** Variables that tell its children they run inside it. Nothing that Ember starts inherits them. */
  readonly sessionMarkers: ReadonlyArray<string>;
  /** Where its window title names the conversation's topic, the first group is that topic. */
  readonly topicInTitle?: RegExp;
  readonly status: StatusRules;
  readonly capabilities: Capabilities;
  readonly setup: Setup;
  readonly headless: Headless;
  readonly attach: Attach;
  readonly skillFolders: SkillFolders;
  /** Absent for one that speaks no protocol that a chat could use. */
  readonly chat?: ChatRuntime;
  /** Absent for one that reports nothing of what it uses. */
  readonly meter?: Meter;
  /** Absent for one whose sessions are seen only inside Ember. */
  readonly outsiders?: Outsiders;
  /** Absent for one whose prompt Ember cannot see, and which so takes no briefs. */
  readonly typing?: Typing;
}
