/** Makes a prompt of a message: its images, and what the model has yet to be told. */
import * as Effect from "effect/Effect";
import { retoldMarkdown } from "../../src/domain/chat/markdown.ts";
import type { Draft } from "../../src/domain/chat/state.ts";
import { isRetelling, retelling, withPreface } from "../../src/domain/chat/wording.ts";
import { limits } from "../../src/domain/limits.ts";
import { paragraphs } from "../../src/domain/text/paragraphs.ts";
import type { Journal } from "./Journal.ts";
import type { Tables } from "./tables.ts";

/** The latest of what came before this turn. Null if the agent has never said or done anything. */
const retell = Effect.fnUntraced(function* (journal: Journal) {
  const most = limits.chatRetoldCharacters;
  let told = "";
  let hasAnswer = false;
  for (let before = journal.timeline.count + 1; before > 1 && told.length < most; ) {
    const page = yield* journal.page(before, limits.chatPageEntries);
    const earlier = page.filter(({ turn }) => turn < journal.timeline.turn);
    hasAnswer ||= earlier.some(({ kind }) => kind === "text" || kind === "tool" || kind === "plan");
    told = paragraphs(...earlier.map(retoldMarkdown), told);
    before -= limits.chatPageEntries;
  }
  return hasAnswer ? retelling(told.length > most ? `…${told.slice(-most).toWellFormed()}` : told) : null;
});

/** `told` is what the prompt carries of the record's `untold`. */
export const compose = Effect.fnUntraced(function* (
  journal: Journal,
  tables: Tables,
  message: Draft,
  isBlank: boolean,
) {
  const past = isBlank ? yield* retell(journal) : null;
  if (past !== null) {
    journal.update({ untold: [past, ...journal.record.untold.filter((text) => !isRetelling(text))] });
  }

  // A CLI knows its own command only at the very start of a message.
  const { untold, offer } = journal.record;
  const [firstWord] = message.text.split(/\s/, 1);
  const told = offer.commands.some(({ name }) => firstWord === `/${name}`) ? [] : untold;
  const images = yield* Effect.forEach(message.images, (id) => tables.image(journal.id, id));
  return {
    prompt: { text: withPreface(told, message.text), images: images.filter((image) => image !== undefined) },
    told,
  };
});
