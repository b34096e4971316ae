import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { problemOf, readConfig } from "../../src/domain/config/readConfig.ts";
import { type ConfigState, defaultSettings, type Settings } from "../../src/domain/config/settings.ts";
import { type Contents, readContents, stampOf, writeIfDifferent } from "./configFile.ts";

/** An editor that is saving leaves the file empty, absent or cut short for about this long at most. */
const SAVE_MILLISECONDS = 80;

/** Turns the file into a state, and remembers the last good one. Calls must not overlap. */
export class ConfigReader {
  readonly #file: string;
  /** A copy of the last text that was good, for a process that starts while the file is wrong. */
  readonly #lastGoodFile: string;
  #stamp: string | undefined;
  #contents: Contents | undefined;
  #state: ConfigState | undefined;

  constructor(file: string) {
    this.#file = file;
    this.#lastGoodFile = join(dirname(file), "config.last-good.json");
  }

  /** Gives the very same object for as long as the file is unchanged. */
  async read(): Promise<ConfigState> {
    const stamp = await stampOf(this.#file);
    if (this.#state && stamp !== undefined && stamp === this.#stamp) {
      return this.#state;
    }

    let contents = await readContents(this.#file);
    if (this.#state === undefined || JSON.stringify(contents) !== JSON.stringify(this.#contents)) {
      if (this.#state && mayBeMidSave(contents)) {
        await delay(SAVE_MILLISECONDS);
        contents = await readContents(this.#file);
      }
      this.#state = await this.#interpret(contents);
      this.#contents = contents;
    }
    this.#stamp = stamp;
    return this.#state;
  }

  async #interpret(contents: Contents): Promise<ConfigState> {
    if (contents.kind === "unreadable") {
      return { settings: await this.#lastGood(), problem: contents.problem };
    }

    const text = contents.kind === "text" ? contents.text : "";
    const { settings, faults } = readConfig(text);
    const problem = faults[0] ? problemOf(text, faults[0]) : null;
    if (settings === undefined) {
      return { settings: await this.#lastGood(), problem };
    }
    if (contents.kind === "text" || this.#state) {
      // The copy is a courtesy: settings still apply in a folder that cannot be written.
      await writeIfDifferent(this.#lastGoodFile, text).catch(() => undefined);
    }
    return { settings, problem };
  }

  async #lastGood(): Promise<Settings> {
    if (this.#state) {
      return this.#state.settings;
    }
    const copy = await readContents(this.#lastGoodFile);
    return (copy.kind === "text" ? readConfig(copy.text).settings : undefined) ?? defaultSettings;
  }
}

function mayBeMidSave(contents: Contents): boolean {
  if (contents.kind !== "text") {
    return true;
  }
  // With no closing brace at the end, it is empty, only its opening comments, or cut short.
  return !contents.text.trimEnd().endsWith("}");
}
