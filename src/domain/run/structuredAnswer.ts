import * as Result from "effect/Result";
import * as Schema from "effect/Schema";

/** A reply can be all brackets. This bounds the work spent on one. */
const MOST_SPANS = 200;
const QUOTED_CHARACTERS = 200_000;

/** The JSON values in a reply, in the order to try them: a model's last word is its answer. */
export function jsonValuesIn(reply: string): ReadonlyArray<unknown> {
  const fenced = [...reply.matchAll(/```[\w-]*[ \t]*\r?\n([\s\S]*?)```/g)].map((match) => match[1] ?? "");
  const texts = [reply, ...fenced.toReversed(), ...bracketedSpans(reply).toReversed()];
  return texts.flatMap(parsed);
}

function parsed(text: string): ReadonlyArray<unknown> {
  try {
    return [JSON.parse(text.trim())];
  } catch {
    return [];
  }
}

/** The outermost balanced spans that open as JSON does. Nothing inside a broken one counts. */
function bracketedSpans(text: string): ReadonlyArray<string> {
  const spans: string[] = [];
  const opening = /\{\s*["}]|\[\s*(?:[[\]{"\d-]|true|false|null)/g;

  for (let tries = 0; tries < MOST_SPANS; tries++) {
    const start = opening.exec(text)?.index;
    if (start === undefined) {
      break;
    }

    const end = endOfSpan(text, start);
    if (end !== undefined) {
      spans.push(text.slice(start, end));
    }
    // A value that was cut short runs to the next blank line at least, and its parts are no answer.
    const paragraphEnd = text.slice(start).search(/\n\s*\n|$/);
    opening.lastIndex = end ?? start + paragraphEnd;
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
    `<request>\n${failed.prompt.slice(0, QUOTED_CHARACTERS)}\n</request>`,
    `<answer>\n${failed.reply.slice(-QUOTED_CHARACTERS)}\n</answer>`,
    `<problem>\n${failed.problem.slice(0, QUOTED_CHARACTERS / 10)}\n</problem>`,
  ].join("\n\n");
}
