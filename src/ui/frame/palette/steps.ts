/** A command that needs arguments asks for them one at a time, and one that destroys asks first. */
import { Check, CornerDownLeft, TriangleAlert } from "lucide-preact";
import { joinLine, scanLine } from "../../../domain/commands/splitLine.ts";
import { expectedFor, type Suggestion, type ValueKind } from "../../../domain/commands/suggest.ts";
import { type CommandName, findCommand } from "../../../domain/commands/table.ts";
import type { CommandEntry } from "../../../domain/palette/entries.ts";
import { rank } from "../../../domain/palette/rank.ts";
import { t, tReceived } from "../../state/translate.ts";
import type { Action, Choice, Listing, Step } from "./choice.ts";

/** Where anything may be typed, and the list only helps. */
const OPEN_KINDS = /^(?:file|folder|value of )/;

export function actionFor(entry: CommandEntry): Action {
  const command = entry.command.name as CommandName;
  const isReady = entry.asks.length === 0 && !findCommand(command)?.destroys;
  return isReady ? { kind: "run", command, input: entry.input } : { kind: "step", step: entry };
}

function expected({ command, input, asks: [field] }: Step) {
  return field && expectedFor(command, field, Object.values(input).map(String));
}

export function kindsAskedFor(step: Step | undefined): ReadonlyArray<ValueKind> {
  return (step && expected(step)?.kinds) ?? [];
}

function answered(step: Step, text: string): Action {
  const [field, ...asks] = step.asks;
  const isProse = field?.name === "prompt" || kindsAskedFor(step).includes("theme");
  const words = field?.many && !isProse ? scanLine(text).map((word) => word.text) : [text];
  const values = words.map((word) => (field?.type === "number" ? Number(word) : word));
  return actionFor({
    ...step,
    asks,
    input: { ...step.input, [field?.name ?? ""]: field?.many ? values : values[0] },
  });
}

function confirmation({ command, input }: Step): Listing {
  const choice: Choice = {
    title: tReceived(command.help),
    detail: joinLine(command, input),
    icon: TriangleAlert,
    action: { kind: "run", command: command.name as CommandName, input },
  };
  return { choices: [choice], empty: "" };
}

export function stepListing(step: Step, query: string, values: ReadonlyArray<Suggestion>): Listing {
  const [field] = step.asks;
  if (field === undefined) {
    return confirmation(step);
  }

  const known = [...(expected(step)?.suggestions ?? []), ...values].map(
    ({ word, detail }): Choice => ({ title: word, detail, action: answered(step, word) }),
  );
  const matching = rank(known, query).map(({ item, marks }) => ({ ...item, marks }));
  const none: Choice = {
    title: t("None"),
    icon: Check,
    action: actionFor({ ...step, asks: step.asks.slice(1) }),
  };
  if (query.trim() === "") {
    return {
      choices: field.required ? matching : [...matching, none],
      empty: t("Type it, then press Enter."),
    };
  }

  const isOpen = field.choices.length === 0 && kindsAskedFor(step).every((kind) => OPEN_KINDS.test(kind));
  const isValid = field.type !== "number" || field.many || Number.isFinite(Number(query));
  const typed: Choice = { title: query, icon: CornerDownLeft, action: answered(step, query) };
  const offersTyped = isValid && (isOpen || (matching.length === 0 && field.choices.length === 0));
  return {
    choices: offersTyped && !matching.some(({ title }) => title === query) ? [...matching, typed] : matching,
    empty: isValid ? t("Nothing matches.") : t("This takes a number."),
  };
}
