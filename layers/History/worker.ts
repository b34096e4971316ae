import { parentPort } from "node:worker_threads";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import type { Answer, Job } from "./jobs.ts";
import { readPage } from "./readPage.ts";
import { readText } from "./readText.ts";
import { matchesNear, matchingLines } from "./searchLines.ts";

function perform({ method, source, argument }: Job): unknown {
  switch (method) {
    case "page":
      return readPage(source, argument);
    case "text":
      return readText(source, argument.firstLine, argument.end);
    case "matchesNear":
      return matchesNear(source, argument.pattern, argument);
    case "matchingLines":
      return matchingLines(source, argument.pattern, argument.limit);
  }
}

function answer(job: Job): Answer {
  try {
    return { value: perform(job) };
  } catch (error) {
    return { error: reasonOf(error) };
  }
}

parentPort?.on("message", (job: Job) => parentPort?.postMessage(answer(job)));
