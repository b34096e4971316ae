import { claude } from "./clis/claude.ts";
import { codex } from "./clis/codex.ts";
import { copilot } from "./clis/copilot.ts";
import { gemini } from "./clis/gemini.ts";
import { opencode } from "./clis/opencode.ts";
import { pi } from "./clis/pi.ts";

/** The CLIs that can be run against a scripted model. An id is also the program's name. */
export const clis = { claude, codex, gemini, opencode, copilot, pi };

export type CliId = keyof typeof clis;

export const cliIds = Object.keys(clis) as CliId[];
