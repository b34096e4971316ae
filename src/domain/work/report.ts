import { cleanBrief } from "../delivery/typing.ts";
import { limits } from "../limits.ts";
import { startOf } from "../text/startOf.ts";
import type { Job } from "./job.ts";

export type Report = Pick<Job, "report" | "isCut">;

function count(characters: number): string {
  return characters.toLocaleString("en");
}

function cutNote(kept: "first" | "last", whole: string, next: string): string {
  return `[Cut: these are the ${kept} ${count(limits.reportCharacters)} of ${whole} characters. ${next}]`;
}

/** A reply says what matters first. Control characters go, because it may be printed on a terminal. */
export function reportOfReply(reply: string | null): Report {
  const text = reply === null ? null : cleanBrief(reply);
  if (text === null || text.length <= limits.reportCharacters) {
    return { report: text, isCut: false };
  }

  const start = startOf(text, limits.reportCharacters);
  const next = "Ask the agent for a shorter report, or to write it to a file.";
  const note = cutNote("first", count(text.length), next);
  return { report: `${start}\n\n${note}`, isCut: true };
}

/** A command says what matters last. Only the end of a long output is read, so its whole size is not known. */
export function reportOfOutput(output: string): Report {
  const text = output.trimEnd().replace(/^\n+/, "");
  if (text.length <= limits.reportCharacters) {
    return { report: text, isCut: false };
  }

  const end = text.slice(-limits.reportCharacters).replace(/^[\udc00-\udfff]/, "");
  const note = cutNote("last", `at least ${count(text.length)}`, "For more, send the output to a file.");
  return { report: `${note}\n\n${end}`, isCut: true };
}

/** A CLI cuts a long tool result blindly, so whole reports give way instead, and each says how to get it. */
export function fitReports(jobs: ReadonlyArray<Job>): ReadonlyArray<Job> {
  let room: number = limits.reportsInCallCharacters;
  return jobs.map((job) => {
    const length = job.report?.length ?? 0;
    if (length > room) {
      return { ...job, report: `[No room for this report here. Check job ${job.id} alone.]`, isCut: true };
    }
    room -= length;
    return job;
  });
}
