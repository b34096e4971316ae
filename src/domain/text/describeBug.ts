import { oneLine } from "./oneLine.ts";
import { reasonOf } from "./reasonOf.ts";

/** What a person is told of a defect. Its stack goes to the log. */
export function describeBug(defect: unknown): string {
  const summary = oneLine(reasonOf(defect), 200).replace(/\.$/, "");
  return `Ember hit a bug: ${summary}. Please report it, with logs/host.log.`;
}
