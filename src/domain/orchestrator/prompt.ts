/** What one turn is told. A run remembers nothing, so this is all that it knows. */
import { limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";
import type { Job } from "../work/job.ts";
import type { Part, Turn } from "./conversation.ts";
import { cut, outcomeOf } from "./progress.ts";

const RECAP_MESSAGE_CHARACTERS = 4000;
const RECAP_RESULT_CHARACTERS = 300;
const RECAP_CALLS = 15;

const OWN_TAG = /<(?=\s*(?:\/\s*)?(?:conversation|turn|user|you|call|report|situation)\b)/gi;

export interface Briefing {
  readonly instructions: string;
  /** The turns that have ended, oldest first. */
  readonly earlier: ReadonlyArray<Turn>;
  readonly text: string;
  readonly reports: ReadonlyArray<Job>;
  /** Where the person was. */
  readonly folder: string;
  /** The names of the other machines that are connected. */
  readonly machines?: ReadonlyArray<string>;
  /** A command line waits for this turn's reply, and will see no later one. */
  readonly isAwaited: boolean;
  readonly isRetry: boolean;
}

/** What is inside cannot close the tag, and so a report cannot pose as the user. */
function tagged(name: string, text: string): string {
  return `<${name}>\n${text.replace(OWN_TAG, "&lt;")}\n</${name}>`;
}

function heading(job: { id: string; session: string; sessionName: string; title: string }, failed: boolean) {
  const where = `session ${job.session} (${oneLine(job.sessionName, 80)})`;
  return `Job ${job.id} in ${where} ${failed ? "failed" : "finished"}. It was: ${job.title}`;
}

function recapOfCall(part: Part): ReadonlyArray<string> {
  if (part.kind === "text") {
    return [];
  }
  const result = part.output === null ? "no result came" : oneLine(part.output, RECAP_RESULT_CHARACTERS);
  return [tagged("call", `${part.name}(${part.input}) ${part.failed ? "failed" : "gave"}: ${result}`)];
}

function recapOfTurn(turn: Turn): string {
  const reports = turn.jobs.map((job) =>
    tagged("report", `${heading(job, job.failed)}\n${cut(job.excerpt, RECAP_RESULT_CHARACTERS)}`),
  );
  const ending = turn.status === "stopped" ? "The user stopped this turn." : "This turn failed.";
  const lines = [
    ...reports.slice(-RECAP_CALLS),
    ...(turn.text === "" ? [] : [tagged("user", cut(turn.text, RECAP_MESSAGE_CHARACTERS))]),
    ...turn.parts.flatMap(recapOfCall).slice(-RECAP_CALLS),
    turn.reply === null ? ending : tagged("you", cut(turn.reply, RECAP_MESSAGE_CHARACTERS)),
  ];
  return `<turn>\n${lines.join("\n")}\n</turn>`;
}

/** What the person last asked for is the plan that later reports are part of. */
function planOf(earlier: ReadonlyArray<Turn>): string {
  const asked = earlier.findLast(({ text }) => text !== "");
  return tagged("user", cut(asked?.text ?? "", RECAP_MESSAGE_CHARACTERS));
}

/** The latest turns that fit beside the plan. */
export function recappedTurns(earlier: ReadonlyArray<Turn>): ReadonlyArray<Turn> {
  const kept: Turn[] = [];
  let room = limits.recapCharacters - planOf(earlier).length;

  for (const turn of earlier.toReversed()) {
    room -= recapOfTurn(turn).length + 1;
    if (room < 0) {
      break;
    }
    kept.unshift(turn);
  }
  return kept;
}

/** The plan stays, however many turns have followed it. */
export function recap(earlier: ReadonlyArray<Turn>): string {
  const kept = recappedTurns(earlier).map(recapOfTurn);
  const lastAsked = earlier.findLastIndex(({ text }) => text !== "");
  const leftOut = earlier.length - kept.length;
  const isPlanLeftOut = lastAsked >= 0 && lastAsked < leftOut;
  const opening = [
    ...(isPlanLeftOut ? [planOf(earlier)] : []),
    ...(leftOut > 0 ? [`Earlier turns that are left out: ${leftOut}.`] : []),
  ];
  return [...opening, ...kept].join("\n");
}

function fullReport(job: Job, share: number): string {
  const outcome = outcomeOf(job) || "It gave no report.";
  const rest = outcome.length > share ? `\ncheck_work with job ${job.id} gives all of it.` : "";
  return tagged("report", `${heading(job, job.status === "failed")}\n\n${cut(outcome, share)}${rest}`);
}

function situation({ folder, machines = [], isAwaited, isRetry, text }: Briefing): string {
  const lines = [
    `The user was last in the folder ${JSON.stringify(folder)}.`,
    ...(machines.length === 0
      ? []
      : [
          `start_session can also start work on their other machines, with \`on\`: ${machines.join(", ")}. There, \`dir\` is a folder or a project of that machine. Once you have dealt with one, the user may be asked about each call that acts anywhere else, so start local work first.`,
        ]),
    isAwaited
      ? "They wait at a command line for this reply and will see no later one, so wait for work whose result they asked for."
      : "Once work is handed out, end your turn: you will be told when it ends.",
    ...(isRetry ? ["The last attempt at this was cut short. Do not repeat what it already did."] : []),
    ...(text === "" ? ["The user has said nothing new. Take the next step of their plan, or sum up."] : []),
  ];
  return tagged("situation", lines.join("\n"));
}

export function promptFor(briefing: Briefing): string {
  const { instructions, earlier, reports, text } = briefing;
  const share = Math.floor(limits.turnReportCharacters / Math.max(reports.length, 1));
  return [
    instructions.trim(),
    ...(earlier.length === 0 ? [] : [`<conversation>\n${recap(earlier)}\n</conversation>`]),
    ...reports.map((job) => fullReport(job, share)),
    situation(briefing),
    ...(text === "" ? [] : [tagged("user", text)]),
  ].join("\n\n");
}
