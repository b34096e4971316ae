/** How Ember attaches to one CLI for one launch. Each agent's is in `src/agents/<id>/attach.ts`. */

import type { Environment } from "../host/localProtocol.ts";
import type { Skill } from "../skills/skill.ts";
import type { AgentEvent } from "../status/agentEvent.ts";

export interface Attach {
  readonly commandLine: CommandLineRules;
  /** Files to write into the agent's own folder before it starts, by relative path. */
  files?(tools: AttachTools): Readonly<Record<string, string>>;
  /** What to add to an interactive launch. */
  additions?(launch: AgentLaunch, tools: AttachTools): Additions;
  /** The arguments that take up a conversation again. */
  resume?(conversation: string): ReadonlyArray<string>;
  /** Makes the reader of one launch's hooks. It may remember earlier ones. */
  hooks?(): HookReader;
  readonly transcript?: TranscriptRules;
  /** Absent for a CLI that cannot be given a server for one launch. */
  readonly mcp?: McpAttach;
  /** Absent for a CLI that cannot be given skills for one launch. */
  readonly skills?: SkillsAttach;
  /** Absent for a CLI whose own interface cannot be held to plan mode. */
  readonly planning?: PlanningAttach;
}

/** What keeps one launch from writing, by tool, shell or sub-agent, whatever the user's settings allow. */
export interface PlanningAttach {
  additions(launch: AgentLaunch, tools: AttachTools): Pick<Additions, "args" | "environment">;
}

/** How a launch gets `ember mcp`, beside the user's own servers. The setting `agent.tools` turns it off. */
export interface McpAttach {
  files?(tools: AttachTools): Readonly<Record<string, string>>;
  additions(launch: AgentLaunch, tools: AttachTools): Pick<Additions, "args" | "environment">;
}

/** How a launch gets Ember's skills, beside the user's own. The setting `agent.skills` turns it off. */
export interface SkillsAttach {
  /** Whether a skill of this name would push aside something of the user's that is no skill. */
  displaces?(name: string, place: Place): boolean;
  /** What the set's folder needs besides the skills, by relative path. */
  files?(set: SkillSet, tools: AttachTools): Readonly<Record<string, string>>;
  additions(launch: AgentLaunch, set: SkillSet): Pick<Additions, "args" | "environment">;
}

/** The skills that one launch lacks. Each is `skills/<name>/SKILL.md` in `folder`. */
export interface SkillSet {
  readonly folder: string;
  readonly skills: ReadonlyArray<Skill>;
}

interface CommandLineRules {
  /** Subcommands and flags that open no conversation, besides those that the status rules list. */
  readonly plainArguments: ReadonlyArray<string>;
  /** Flags whose value is a free name, which could be mistaken for a subcommand. */
  readonly flagsWithNames: ReadonlyArray<string>;
  /** The subcommands that do open one. Any other first word is taken for a new subcommand. */
  readonly conversationWords: ReadonlyArray<string> | "any";
}

/** What Ember offers to an agent's files and flags. */
export interface AttachTools {
  readonly platform: string;
  /** Where the agent's `files` are. */
  readonly folder: string;
  /** The words that start `resources/attach/client.js`. */
  readonly client: ReadonlyArray<string>;
  /** The URL of `resources/attach/bridge.js`, for a plugin to import. */
  readonly bridgeModule: string;
  /** What starts `ember mcp`, and those of its tools that need no approval. */
  readonly server: {
    readonly command: string;
    readonly args: ReadonlyArray<string>;
    readonly harmlessTools: ReadonlyArray<string>;
  };
}

/** Where an agent runs, which decides where its own files are. */
export interface Place {
  readonly cwd: string;
  readonly environment: Environment;
  readonly userHome: string;
  /** One of the agent's settings files. Null if it is missing, huge or unreadable. */
  readText(path: string): string | null;
  exists(path: string): boolean;
}

export interface AgentLaunch extends Place {
  /** The user's own arguments. */
  readonly args: ReadonlyArray<string>;
  /** A fresh UUID, for a CLI that lets its conversation's id be chosen. */
  readonly newId: string;
}

export interface Additions {
  /** Put before the user's own, so that theirs win where the last one counts. */
  readonly args?: ReadonlyArray<string>;
  /** Put after them, for a flag that repeats one of theirs. Never for a command line that has a `--`. */
  readonly lastArgs?: ReadonlyArray<string>;
  readonly environment?: Environment;
  /** The conversation's id, if the command line settles it. */
  readonly conversation?: string | undefined;
}

export interface HookReading {
  readonly events: ReadonlyArray<AgentEvent>;
  readonly conversation?: string | null | undefined;
  /** The path of the conversation's transcript, which may not exist yet. */
  readonly transcript?: string | null | undefined;
}

export type HookReader = (event: string, payload: unknown) => HookReading;

/** Files under `folder` that match the glob `pattern`. */
export interface FileSearch {
  readonly folder: string;
  readonly pattern: string;
}

export interface TranscriptEntry {
  /** When it was written, in epoch milliseconds. */
  readonly at: number;
  readonly event: AgentEvent;
}

interface TranscriptRules {
  locate(conversation: string, place: Place): FileSearch;
  /** Makes the reader of one file. Records that were written together are handed to it together. */
  reader(): (records: ReadonlyArray<unknown>) => ReadonlyArray<TranscriptEntry>;
  /** Its hook says that a turn has ended, but only the transcript has the reply. */
  readonly holdsReply?: boolean;
  /** It saves no conversation that has had no turn, and exits if asked to resume one. */
  readonly provesResumable?: boolean;
  /**
   * For a CLI whose hooks also fire for its side requests and subagents. Only a conversation that has
   * a transcript, whose first record passes this, is the user's.
   */
  isUsers?(firstRecord: unknown): boolean;
  /** For a CLI that names a conversation only after a turn: the id in the path of a file that it holds open. */
  heldOpen?(file: string): string | null;
  /** For a CLI that tells nobody when it moves to another conversation. */
  readonly strays?: StrayRules;
}

interface StrayRules {
  /** The transcripts of every conversation in this place. */
  locate(place: Place): FileSearch | null;
  /** The id in a transcript's first record. */
  conversationOf(record: unknown): string | null;
  /** What the user typed, and when, if the record is a prompt. */
  promptOf(record: unknown): { readonly at: number; readonly text: string } | null;
}

/** An id goes on a command line and into a glob, so it may look like neither a flag nor a path. */
export function isConversationId(text: string | null | undefined): text is string {
  return typeof text === "string" && /^\w[\w.-]{0,127}$/.test(text);
}
