/** An agent's form, as questions, and the answers as the form's values. */
import type { CreateElicitationResponse, ElicitationContentValue } from "@agentclientprotocol/sdk";
import * as Schema from "effect/Schema";
import type { Answers, Choice } from "../chat/tool.ts";
import { maybe, maybeText, shape } from "../json/shape.ts";

const Option = Schema.Struct({ const: Schema.String, title: Schema.String, description: maybeText });
const Options = {
  enum: maybe(Schema.Array(Schema.String)),
  oneOf: maybe(Schema.Array(Option)),
  anyOf: maybe(Schema.Array(Option)),
};

const Field = Schema.Struct({
  type: Schema.String,
  title: maybeText,
  description: maybeText,
  ...Options,
  items: maybe(Schema.Struct(Options)),
  /** The protocol has no way to say that the options are only suggestions. */
  _meta: maybe(Schema.Struct({ "ember/ownWords": maybe(Schema.Boolean) })),
});
type Field = typeof Field.Type;

const formRequest = shape({
  message: Schema.String,
  requestedSchema: Schema.Struct({ properties: maybe(Schema.Record(Schema.String, Field)) }),
});

const YES_OR_NO = [
  { const: "true", title: "Yes" },
  { const: "false", title: "No" },
];

function optionsOf(field: Field): ReadonlyArray<typeof Option.Type> {
  if (field.type === "boolean") {
    return YES_OR_NO;
  }
  const { enum: plain, oneOf, anyOf } = field.items ?? field;
  return oneOf ?? anyOf ?? plain?.map((value) => ({ const: value, title: value })) ?? [];
}

function valueFor(field: Field, labels: ReadonlyArray<string>): ElicitationContentValue | undefined {
  const options = optionsOf(field);
  const values = labels.map((label) => options.find(({ title }) => title === label)?.const ?? label);
  const [first] = values;
  if (first === undefined || field.type === "array") {
    return field.type === "array" ? values : undefined;
  }
  if (field.type === "number" || field.type === "integer") {
    return Number.isFinite(Number(first)) ? Number(first) : undefined;
  }
  return field.type === "boolean" ? first === "true" : first;
}

export interface Form {
  readonly questions: ReadonlyArray<Choice>;
  respond(answers: Answers | null): CreateElicitationResponse;
}

/** Null for a request that is no form, such as one to open a link. */
export function formIn(request: unknown): Form | null {
  const form = formRequest(request);
  if (!form) {
    return null;
  }
  const fields = Object.entries(form.requestedSchema.properties ?? {});
  if (fields.length === 0) {
    const options = YES_OR_NO.map(({ title }) => ({ label: title }));
    return {
      questions: [{ text: form.message, options, takesSeveral: false, takesOwnWords: false }],
      respond: (answers) =>
        answers?.[0]?.[0] === "Yes" ? { action: "accept", content: {} } : { action: "decline" },
    };
  }

  const questions = fields.map(([name, field], index): Choice => {
    const options = optionsOf(field);
    const texts = [index === 0 && form.message, field.description ?? field.title ?? name];
    return {
      text: [...new Set(texts)].filter(Boolean).join("\n\n"),
      options: options.map(({ title, description }) => ({
        label: title,
        ...(description ? { description } : {}),
      })),
      takesSeveral: field.type === "array",
      takesOwnWords: options.length === 0 || field._meta?.["ember/ownWords"] === true,
    };
  });

  function respond(answers: Answers | null): CreateElicitationResponse {
    if (answers === null) {
      return { action: "decline" };
    }
    const values = fields.flatMap(([name, field], index) => {
      const value = valueFor(field, answers[index] ?? []);
      return value === undefined ? [] : [[name, value] as const];
    });
    return { action: "accept", content: Object.fromEntries(values) };
  }

  return { questions, respond };
}
