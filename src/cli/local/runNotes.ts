/** The notes and todo verbs. Agents run them often, so they load their own specs and one service, no more. */
import { isatty } from "node:tty";
import { notesLayer } from "../../../layers/Notes/NotesLocal.ts";
import type { Answer, HostClient } from "../../client/hostClient.ts";
import { notesHandlers } from "../../commands/notes.ts";
import { todoHandlers } from "../../commands/todo/items.ts";
import type { Cover } from "../../domain/cover/cover.ts";
import { notesCommands } from "../../domain/notes/commands.ts";
import type { NoteEntry } from "../../domain/notes/note.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { reasonOf } from "../../domain/text/reasonOf.ts";
import { todoCommands } from "../../domain/todo/commands.ts";
import { readStdin } from "../readStdin.ts";
import { readTypedAhead } from "./readTypedAhead.ts";
import { runWith } from "./runWith.ts";

type Input = Readonly<Record<string, unknown>>;

const specs = [...notesCommands, ...todoCommands];
const handlers = { ...notesHandlers, ...todoHandlers };

const TAKING_TEXT = ["note", "notes new", "notes write", "notes append"];
const SHOWN: Answer = { value: null, text: "" };
const BLANK_NOTE: Cover = { page: "notes", note: { file: null, title: "" } };

/** What would make a terminal act on a note's text, and not show it. */
const CONTROLS = /[^\P{Cc}\n\t]/gu;

function coverOf({ value }: Answer): Cover {
  const note = value as NoteEntry | null;
  return { page: "notes", ...(note && { note: { file: note.file, title: note.title } }) };
}

class NotesVerb {
  private readonly client: HostClient;
  /** As far as this process can tell. Whether it is a person's prompt, only the host knows. */
  private readonly isAtPrompt: boolean;

  constructor(client: HostClient, wantsJson: boolean) {
    this.client = client;
    this.isAtPrompt = !wantsJson && client.token !== undefined && isatty(0) && isatty(1);
  }

  async perform(command: string, given: Input): Promise<Answer> {
    const input = await this.withPipedText(command, given);
    switch (command) {
      case "notes":
      case "todo":
        return (await this.tryToShow({ page: command }, false)) ? SHOWN : this.run(command, input);
      case "note":
      case "notes new":
        return this.startNote(command, input);
      case "notes open": {
        const answer = await this.run(command, input);
        await this.show(coverOf(answer), true);
        return answer;
      }
      case "notes read": {
        const { value, text } = await this.run(command, input);
        return { value, text: isatty(1) ? text.replace(CONTROLS, "\ufffd") : text };
      }
      default:
        return this.run(command, input);
    }
  }

  private run(command: string, input: Input): Promise<Answer> {
    const layer = notesLayer(this.client.installation);
    return runWith({ specs, handlers, layer }, this.client, command, input);
  }

  private async withPipedText(command: string, input: Input): Promise<Input> {
    if (!TAKING_TEXT.includes(command) || input.text !== undefined || isatty(0)) {
      return input;
    }
    return { ...input, text: [await readStdin()] };
  }

  private async startNote(command: string, input: Input): Promise<Answer> {
    const isAskedFor = input.open === true;
    const isShown = command === "note" || isAskedFor;
    // With no words, it gets a file only once something is typed in it.
    if (command === "note" && input.text === undefined && (await this.tryToShow(BLANK_NOTE, false))) {
      return SHOWN;
    }

    const answer = await this.run(command, input);
    if (isShown) {
      await this.tryToShow(coverOf(answer), isAskedFor);
    }
    return answer;
  }

  /** It starts no host: without one there is no window. */
  private async show(cover: Cover, orPage: boolean): Promise<boolean> {
    const { client, isAtPrompt } = this;
    if (!isAtPrompt && !orPage) {
      return false;
    }
    if ((await client.hello()) === undefined) {
      throw new Error("No window is open. Run `ember open`, then try again.");
    }

    const folder = (await this.run("notes dir", {})).text;
    const { value } = await client.run("cover", { cover, folder, atPrompt: isAtPrompt, orPage });
    const { shown, covered } = value as { shown: boolean; covered: boolean };
    if (covered) {
      await client.run("cover typed", { words: await readTypedAhead() });
    }
    return shown;
  }

  /** For a command that has done its work, or can print it, whether or not a window shows it. */
  private tryToShow(cover: Cover, orPage: boolean): Promise<boolean> {
    return this.show(cover, orPage).catch((failure) => {
      console.error(`ember: ${oneLine(reasonOf(failure))}`);
      return false;
    });
  }
}

export function runNotes(
  client: HostClient,
  command: string,
  input: Input,
  wantsJson: boolean,
): Promise<Answer> {
  return new NotesVerb(client, wantsJson).perform(command, input);
}
