import type { QuestionKind } from "./question.ts";

/**
 * How to tell one agent's state, as data. Patterns describe what the CLI itself draws around the
 * conversation, at the bottom of the screen. None may carry the `g` or `y` flag.
 */
export interface StatusRules {
  readonly process: ProcessRules;
  /** The `app` in its OSC 7501 reports. */
  readonly app?: string;
  /** Better wordings for the `msg` of those reports. */
  readonly messages?: ReadonlyArray<Wording>;
  /** It shows its input box before a resumed conversation is loaded, and says `sessionStarted` once it is. */
  readonly resumesLate?: true;
  readonly title?: TitleRules;
  /** Without these, the agent is working while it prints, and only its hooks can say that it is ready. */
  readonly screen?: ScreenRules;
}

interface ProcessRules {
  /** Matches the path of its program or script, in lower case with forward slashes. */
  readonly paths: RegExp;
  /** Those of its `programs` that other tools are called too, so that the name proves nothing. */
  readonly sharedNames?: ReadonlyArray<string>;
  /** Flags, and first words, with which it runs as an ordinary command and shows no prompt. */
  readonly plainArguments: ReadonlyArray<string>;
}

/** `text` may name the pattern's groups as `$1`, `$2`. */
export interface Wording {
  readonly pattern: RegExp;
  readonly text: string;
}

export interface TitleRules {
  /** A title that only this agent sets. */
  readonly identity?: RegExp;
  readonly working?: RegExp;
  readonly asking?: RegExp;
  readonly resting?: RegExp;
}

export interface ScreenRules {
  /** A row that only this agent draws. It counts only beside the agent's input box or dialog. */
  readonly identity?: RegExp;
  /** Drawn beside the conversation, and removed from every row. */
  readonly scrollbar?: RegExp;
  /** From `fromColumns` on, the last `columns` columns may belong to a sidebar. */
  readonly sidebar?: { readonly columns: number; readonly fromColumns: number };
  readonly composer: ComposerRules;
  /** The first that matches decides. */
  readonly activities: ReadonlyArray<ActivityRule>;
  readonly conversation: ConversationRules;
  readonly dialog: DialogRules;
  /** A row that it leaves on the normal screen when it exits. */
  readonly farewell: RegExp;
}

/** The input box. */
export interface ComposerRules {
  /** The rows above and below it. Without them, it is found from the visible cursor. */
  readonly borders?: { readonly top: RegExp; readonly bottom: RegExp };
  /** Rows inside the borders that hold no input. */
  readonly padding?: { readonly top: number; readonly bottom: number };
  /** What precedes the text on its first row, and on the others too where they have it. */
  readonly prompt: RegExp;
  /** The upper border of a box whose draft is too tall for it, so that the prompt is out of view. */
  readonly scrolled?: RegExp;
  /** A row below the cursor which shows that the box is a menu with a search field. */
  readonly menu?: RegExp;
  /** The most rows of text that may lie below it. */
  readonly footerRows: number;
  /** The row directly above the box, or above this divider near it, is not part of the conversation. */
  readonly statusRow?: true | { readonly above: RegExp };
  /** Placeholders that are not drawn faint. */
  readonly placeholder?: RegExp;
  /** In the box or its footer: typed text would not reach the model, as in a shell mode. */
  readonly otherMode?: RegExp;
  /** The box is painted before it takes input. It is real once a report comes, or its footer has this. */
  readonly realFooter?: RegExp;
}

interface ActivityRule {
  /** `border` is the input box's upper one, and `entry` the last of the conversation. */
  readonly where: "footer" | "border" | "statusRow" | "entry";
  readonly pattern: RegExp;
  readonly reason?: string;
  /** The turn is over and the agent takes input, but a job that it started will wake it again. */
  readonly background?: true;
  /** A prompt waits for the agent, so when this goes the turn is about to begin, and not over. */
  readonly queued?: true;
}

export interface ConversationRules {
  /** The first row of an entry. Without it, blank rows separate entries. */
  readonly entry?: RegExp;
  /** Rows that say nothing about the turn. */
  readonly filler?: RegExp;
  /** An entry that repeats what the user sent. */
  readonly user?: RegExp;
  /** An entry that is a reply. Its first group is the text. */
  readonly reply: RegExp;
  /** Tried on the last entry, in order. A turn that ends with none of them is done. */
  readonly endings: ReadonlyArray<EndingRule>;
}

export interface EndingRule {
  readonly state: "done" | "error" | "idle";
  readonly pattern: RegExp;
  /** The entry before the last must match this, and is then the one that holds the message. */
  readonly after?: RegExp;
  /** The message must be red, on a screen that has colours: its words alone could be a reply's. */
  readonly red?: true;
  /** Without it, the reason is the first group of the message's pattern. */
  readonly reason?: string;
}

export interface DialogRules {
  /** What closes a dialog, most often its key hints. It must be within the last `hintRows` rows of text. */
  readonly hint: RegExp;
  readonly hintRows: number;
  /** The row above a dialog. Without it, two blank rows are. */
  readonly top?: RegExp;
  /** The characters that point at the highlighted option. */
  readonly carets: string;
  /** Where there is no caret: the highlighted option has another background than this word of the hint. */
  readonly plainWord?: string;
  /** A row of options side by side. */
  readonly buttons?: RegExp;
  /** Whether a numbered option's digit alone chooses it. */
  readonly digits: boolean;
  /** The first that matches decides. A dialog that matches none may be a menu that the user opened. */
  readonly kinds: ReadonlyArray<DialogKindRule>;
  /** Tried on the rows above the options. Without a match, the dialog's own question is used. */
  readonly wordings?: ReadonlyArray<Wording>;
}

interface DialogKindRule {
  readonly kind: QuestionKind;
  /** `hint` is what follows the options, which no model writes. The default is the whole dialog. */
  readonly where?: "hint";
  readonly pattern: RegExp;
}
