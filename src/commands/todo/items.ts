import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { type Change, Notes } from "../../../services/Notes.ts";
import { badUsage, type CommandError, failed } from "../../domain/commands/CommandError.ts";
import { limits } from "../../domain/limits.ts";
import { TODO_ARCHIVE_FILE, TODO_FILE } from "../../domain/notes/folder.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { clearDone, dayOf, reopen } from "../../domain/todo/archive.ts";
import { applyEdits } from "../../domain/todo/edits.ts";
import { listItems } from "../../domain/todo/listing.ts";
import { type Item, type Outline, readOutline, wordedItems } from "../../domain/todo/outline.ts";
import { withChanged } from "../../domain/todo/placing.ts";
import { findRow } from "../../domain/todo/reference.ts";
import { addItem, ambiguity, itemText, matching, shownText } from "../../domain/todo/words.ts";
import type { Handlers } from "../handlers.ts";

const BOTH_FILES = [TODO_FILE, TODO_ARCHIVE_FILE] as const;

const textOf = Effect.fnUntraced(function* (name: string) {
  return (yield* (yield* Notes).read(name))?.text ?? "";
});

function savingList<Value>(text: string, value: Value): Change<Value> {
  return { writes: [{ name: TODO_FILE, text }], value };
}

/** The list comes first: it is the file that gains the lines. */
function reopening<Value>(list: string, archive: Outline, item: Item, value: Value): Change<Value> {
  const files = reopen(list, archive, item);
  const writes = [
    { name: TODO_FILE, text: files.list },
    { name: TODO_ARCHIVE_FILE, text: files.archive },
  ];
  return { writes, value };
}

function phraseOf(words: ReadonlyArray<string>, verb: string): Effect.Effect<string, CommandError> {
  const phrase = words.join(" ").trim();
  return phrase === ""
    ? Effect.fail(badUsage(`Say which item, as in: ember todo ${verb} certificate`))
    : Effect.succeed(phrase);
}

function pick(items: ReadonlyArray<Item>, phrase: string): Effect.Effect<Item | undefined, CommandError> {
  const found = matching(items, phrase);
  const problem = ambiguity(found, phrase);
  return problem === undefined ? Effect.succeed(found[0]) : Effect.fail(failed(problem));
}

const listed = Effect.fnUntraced(function* ({ all }: { readonly all?: boolean }) {
  return listItems(readOutline(yield* textOf(TODO_FILE))).filter(({ done }) => all || !done);
});

export const todoHandlers: Handlers<Notes> = {
  todo: () => listed({}),

  "todo add": Effect.fnUntraced(function* (input) {
    const text = itemText(input.text.join(" "));
    if (text === "") {
      return yield* badUsage('Say what to add, as in: ember todo add "Renew the certificate"');
    }
    if (text.length > limits.todoCharacters) {
      return yield* failed(
        `An item has at most ${limits.todoCharacters} characters. Put the rest in a note.`,
      );
    }

    return yield* (yield* Notes).update([TODO_FILE], ([list]) => {
      const { text: changed, added } = addItem(list, text);
      return Effect.succeed(savingList(changed, { text, done: false, added }));
    });
  }),

  "todo done": Effect.fnUntraced(function* ({ words }) {
    const phrase = yield* phraseOf(words, "done");
    return yield* (yield* Notes).update([TODO_FILE], ([list]) =>
      Effect.gen(function* () {
        const outline = readOutline(list);
        const items = wordedItems(outline);
        // Said twice, "done Buy milk" must not go on to tick "Buy milk and eggs".
        const namesakes = matching(items, phrase, "whole");
        const repeated = namesakes.every(({ done }) => done) ? namesakes[0] : undefined;
        const item =
          repeated ??
          (yield* pick(
            items.filter(({ done }) => !done),
            phrase,
          ));
        if (item === undefined) {
          return yield* failed(
            `No open item has the words "${oneLine(phrase, 60)}". \`ember todo list\` shows them.`,
          );
        }
        return savingList(withChanged(outline, item, { done: true }), { text: shownText(item), done: true });
      }),
    );
  }),

  "todo reopen": Effect.fnUntraced(function* ({ words }) {
    const phrase = yield* phraseOf(words, "reopen");
    return yield* (yield* Notes).update(BOTH_FILES, ([list, archiveText]) =>
      Effect.gen(function* () {
        const [outline, archive] = [readOutline(list), readOutline(archiveText)];
        const ticked = wordedItems(outline).filter(({ done }) => done);
        const item = yield* pick([...ticked, ...wordedItems(archive)], phrase);
        if (item === undefined) {
          return yield* failed(
            `No ticked or archived item has the words "${oneLine(phrase, 60)}". \`ember todo archive\` shows them.`,
          );
        }

        const value = { text: shownText(item), done: false };
        return ticked.includes(item)
          ? savingList(withChanged(outline, item, { done: false }), value)
          : reopening(list, archive, item, value);
      }),
    );
  }),

  "todo list": listed,

  "todo clear done": Effect.fnUntraced(function* () {
    const day = dayOf(yield* Clock.currentTimeMillis);
    return yield* (yield* Notes).update(BOTH_FILES, ([list, archive]) => {
      const files = clearDone({ list, archive }, day);
      const kept = readOutline(files.list).items.filter(({ done }) => done).length;
      // The archive comes first: it is the file that gains the lines.
      const writes = [
        { name: TODO_ARCHIVE_FILE, text: files.markedArchive },
        { name: TODO_FILE, text: files.list },
        { name: TODO_ARCHIVE_FILE, text: files.archive },
      ];
      return Effect.succeed({ writes, value: { archived: files.cleared.length, kept } });
    });
  }),

  "todo archive": () => Effect.map(textOf(TODO_ARCHIVE_FILE), (text) => listItems(readOutline(text))),

  "todo read": ({ archive }) =>
    Effect.map(textOf(archive ? TODO_ARCHIVE_FILE : TODO_FILE), (text) => ({ text })),

  "todo edit": Effect.fnUntraced(function* ({ edits }) {
    return yield* (yield* Notes).update([TODO_FILE], ([list]) => {
      const result = applyEdits(list, edits);
      return Effect.succeed(savingList(result.text, result));
    });
  }),

  "todo restore": Effect.fnUntraced(function* (input) {
    return yield* (yield* Notes).update(BOTH_FILES, ([list, archiveText]) => {
      const archive = readOutline(archiveText);
      const item = findRow(archive, input.item);
      return item?.kind === "item"
        ? Effect.succeed(reopening(list, archive, item, {}))
        : Effect.fail(failed("That item is no longer in the archive. Look for it on the list."));
    });
  }),
};
