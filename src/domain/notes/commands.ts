import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, optionalTextList, text, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";
import { FoundNote, NoteCopy, NoteEntry, NoteSave, SavedNote } from "./note.ts";
import { presentFindings, presentNotes } from "./present.ts";

const note = text("Its file, or a unique part of its title");
const presentFile = ({ file }: NoteEntry) => oneLine(file);

const MOST_FINDINGS = 1_000_000;

export const notesCommands = [
  defineCommand({
    name: "notes",
    help: "Show the notes: over this session at an Ember prompt, and as a printed list elsewhere",
    runs: "local",
    agentsMayCall: true,
    keys: [{ key: "Mod+I" }],
    input: Nothing,
    output: Schema.Array(NoteEntry),
    present: presentNotes,
  }),
  defineCommand({
    name: "note",
    help: "Start a note, which at an Ember prompt opens over this session",
    runs: "local",
    agentsMayCall: true,
    agentCall: { does: "writes", describe: () => "Make a note" },
    input: Schema.Struct({ text: optionalTextList("Its first words") }),
    positionals: ["text"],
    stdin: "text",
    output: NoteEntry,
    present: presentFile,
  }),
  defineCommand({
    name: "notes list",
    aliases: ["notes ls"],
    help: "List the notes, newest first",
    runs: "local",
    agentsMayCall: true,
    input: Nothing,
    output: Schema.Array(NoteEntry),
    present: presentNotes,
  }),
  defineCommand({
    name: "notes search",
    help: "List the notes that hold every one of these words",
    runs: "local",
    agentsMayCall: true,
    input: Schema.Struct({
      words: Schema.Array(Schema.String.check(Schema.isMaxLength(limits.searchCharacters))).annotate({
        description: "In any order and any letter case",
      }),
      most: Schema.optionalKey(wholeNumber("List no more than this; by default 50", 1, MOST_FINDINGS)),
    }),
    positionals: ["words"],
    output: Schema.Struct({ notes: Schema.Array(FoundNote), total: Schema.Int }),
    present: presentFindings,
  }),
  defineCommand({
    name: "notes read",
    help: "Print a note",
    runs: "local",
    agentsMayCall: true,
    input: Schema.Struct({ note }),
    positionals: ["note"],
    output: Schema.Struct({ ...NoteEntry.fields, text: Schema.String }),
    printsDocument: true,
    present: (read) => read.text.replace(/\n$/, ""),
  }),
  defineCommand({
    name: "notes new",
    help: "Make a note, titled by its first line",
    runs: "local",
    agentsMayCall: true,
    agentCall: { does: "writes", describe: () => "Make a note" },
    input: Schema.Struct({ text: optionalTextList("What it says"), open: flag("Open it in the window") }),
    positionals: ["text"],
    stdin: "text",
    output: NoteEntry,
    present: presentFile,
  }),
  defineCommand({
    name: "notes write",
    help: "Replace the text of a note",
    runs: "local",
    agentsMayCall: true,
    agentCall: { does: "writes", describe: (input) => `Rewrite the note ${input.note}` },
    input: Schema.Struct({ note, text: optionalTextList("Its new text") }),
    positionals: ["note", "text"],
    stdin: "text",
    output: NoteEntry,
    present: presentFile,
  }),
  defineCommand({
    name: "notes append",
    help: "Add lines to the end of a note",
    runs: "local",
    agentsMayCall: true,
    agentCall: { does: "writes", describe: (input) => `Add to the note ${input.note}` },
    input: Schema.Struct({ note, text: optionalTextList("What to add") }),
    positionals: ["note", "text"],
    stdin: "text",
    output: NoteEntry,
    present: presentFile,
  }),
  defineCommand({
    name: "notes delete",
    help: "Move a note to the system's trash",
    runs: "local",
    agentsMayCall: true,
    // The trash gives it back, so nobody need be asked.
    agentCall: { does: "writes", describe: (input) => `Move the note ${input.note} to the trash` },
    input: Schema.Struct({ note }),
    positionals: ["note"],
    output: NoteEntry,
    present: (deleted) => `Moved ${presentFile(deleted)} to the trash.`,
  }),
  defineCommand({
    name: "notes open",
    help: "Open a note in the window",
    runs: "local",
    agentsMayCall: true,
    agentCall: { does: "draws" },
    input: Schema.Struct({
      note: optionalText("Its file, or a unique part of its title; without it, the list"),
    }),
    positionals: ["note"],
    output: Schema.NullOr(NoteEntry),
  }),
  defineCommand({
    name: "notes dir",
    help: "Print the notes folder",
    runs: "local",
    agentsMayCall: true,
    input: Nothing,
    output: Schema.Struct({ dir: Schema.String }),
    present: ({ dir }) => dir,
  }),
  defineCommand({
    name: "notes follow",
    help: "Give an editor its note as it is now",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ known: NoteCopy }),
    output: Schema.NullOr(NoteCopy),
  }),
  defineCommand({
    name: "notes save",
    help: "Merge an editor's text into its note",
    runs: "host",
    hidden: true,
    input: NoteSave,
    output: SavedNote,
  }),
] as const;
