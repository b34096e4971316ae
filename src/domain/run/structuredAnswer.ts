import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { tagged } from "../text/tagged.ts";

/** A reply can be all brackets. These bound the work spent on one. */
const MOST_UNCLOSED = 50;
const MOST_CANDIDATES = 200;
const QUOTED_CHARACTERS = 200_000;

const FENCED = /```[\w-]*[ \t]*\r?\n([\s\S]*?)```/g;

interface Span {
  readonly start: number;
  readonly text: string;
}

/** The JSON values in a reply, in the order to try them: a model's last word is its answer. */
function jsonValuesIn(reply: string): ReadonlyArray<unknown> {
  const fenced = [...reply.matchAll(FENCED)].map((match) => ({ start: match.index, text: match[1] ?? "" }));
  const spans = [...fenced, ...bracketedSpans(reply)].sort((first, second) => second.start - first.start);
  return [reply, ...spans.slice(0, MOST_CANDIDATES).map(({ text }) => text)].flatMap(parsed);
}

function parsed(text: string): ReadonlyArray<unknown> {
  try {
    return [JSON.parse(text.trim())];
  } catch {
    return [];
  }
}

/** The outermost balanced spans that open as JSON does. Nothing inside a broken one counts. */
function bracketedSpans(text: string): ReadonlyArray<Span> {
  const spans: Span[] = [];
  const opening = /\{\s*["}]|\[\s*(?:[[\]{"]|(?<plain>[\d-]|true|false|null))/g;
  let unclosed = 0;

  for (let match = opening.exec(text); match && unclosed < MOST_UNCLOSED; match = opening.exec(text)) {
    const start = match.index;
    const end = endOfSpan(text, start);
    if (end !== undefined) {
      spans.push({ start, text: text.slice(start, end) });
      opening.lastIndex = end;
      continue;
    }

    unclosed += 1;
    // A value that was cut short runs to the next blank line at least, and its parts are no answer.
    // A bracket before a number is more likely prose, as in "[0, 5)".
    if (match.groups?.plain === undefined) {
      opening.lastIndex = start + text.slice(start).search(/\n\s*\n|$/);
    }
  }
  return spans;
}

function endOfSpan(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;

  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (inString) {
      index += character === "\\" ? 1 : 0;
      inString = character !== '"';
    } else if (character === '"') {
      inString = true;
    } else if (character === "{" || character === "[") {
      depth += 1;
    } else if (character === "}" || character === "]") {
      depth -= 1;
      if (depth === 0) {
        return index + 1;
      }
    }
  }
  return undefined;
}

/** Fails with what is wrong, in words that the model can act on. */
export function decodeAnswer<Answer>(
  schema: Schema.Codec<Answer, unknown>,
  reply: string,
): Result.Result<Answer, string> {
  const decode = Schema.decodeUnknownResult(schema);
  let problem: string | undefined;

  for (const value of jsonValuesIn(reply)) {
    const decoded = decode(value, { errors: "all" });
    if (Result.isSuccess(decoded)) {
      return Result.succeed(decoded.success);
    }
    problem ??= decoded.failure.message;
  }
  return Result.fail(problem ?? "It holds no complete, valid JSON value");
}

export function askForJson(prompt: string, schema: Schema.Top): string {
  const { schema: root, definitions } = Schema.toJsonSchemaDocument(schema);
  const whole = Object.keys(definitions).length > 0 ? { ...root, $defs: definitions } : root;
  return `${prompt}\n\nEnd with one JSON value that fits this JSON Schema:\n${JSON.stringify(whole)}`;
}

export function askForRepair(failed: { prompt: string; reply: string; problem: string }): string {
  return [
    "Your answer to the request below could not be used. Do not do the work again: correct the answer.",
    tagged("request", failed.prompt.slice(0, QUOTED_CHARACTERS)),
    tagged("answer", failed.reply.slice(-QUOTED_CHARACTERS)),
    tagged("problem", failed.problem.slice(0, QUOTED_CHARACTERS / 10)),
  ].join("\n\n");
}
