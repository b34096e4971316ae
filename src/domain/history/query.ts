import * as Result from "effect/Result";
import { limits } from "../limits.ts";
import { escapeRegex } from "../text/escapeRegex.ts";
import { reasonOf } from "../text/reasonOf.ts";

export interface Query {
  readonly text: string;
  readonly case?: boolean | undefined;
  readonly regex?: boolean | undefined;
}

/** The engine's own words for the fault, without its echo of the pattern. */
function describeFault(fault: unknown): string {
  const message = reasonOf(fault);
  const cause = message.slice(message.lastIndexOf(": ") + 1).trim();
  return `${cause} in the regular expression. Correct it, or look for plain text.`;
}

/** Gives the pattern, or what to tell whoever asked. Running it may take for ever, but this is quick. */
export function compileQuery(query: Query): Result.Result<RegExp, string> {
  if (query.text === "") {
    return Result.fail("There is nothing to look for. Give some text.");
  }
  if (query.text.length > limits.searchCharacters) {
    return Result.fail(`The text is over the limit of ${limits.searchCharacters} characters. Use a part.`);
  }
  if (/[\r\n]/.test(query.text)) {
    return Result.fail("A match cannot span lines. Look for one line of the text.");
  }

  const source = query.regex ? query.text : escapeRegex(query.text);
  const flags = query.case ? "gs" : "gis";
  try {
    return Result.succeed(new RegExp(source, `${flags}u`));
  } catch {
    // Unicode mode refuses needless escapes, such as `\-`, which people do write.
  }
  try {
    return Result.succeed(new RegExp(source, flags));
  } catch (fault) {
    return Result.fail(describeFault(fault));
  }
}
