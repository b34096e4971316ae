import type { Terminal } from "@xterm/headless";
import { paletteColor, parseHex } from "../../src/domain/terminal/palette.ts";
import type { Theme } from "../../src/domain/theme/theme.ts";
import { type ColorEvent, ColorRequest, coreOf, type Rgb, SpecialColor } from "./xtermInternals.ts";

/** The private mode in which a program is told when the terminal turns dark or light. */
const THEME_REPORTS_MODE = 2031;
const THEME_QUERY = 996;

const RESTORE_ALL_COLORS = "\x1b]104\x1b\\\x1b]110\x1b\\\x1b]111\x1b\\\x1b]112\x1b\\";

type Parameters = ReadonlyArray<number | number[]>;

/** Answers a program's queries: those that xterm.js knows, and those that only the host can. */
export class Responder {
  private theme: Theme;
  private replies = "";
  private reportsTheme = false;
  private hasChangedColors = false;
  private readonly changedColors = new Map<number, Rgb>();

  constructor(terminal: Terminal, theme: Theme) {
    this.theme = theme;
    const { parser } = terminal;

    terminal.onData((reply) => this.reply(reply));
    coreOf(terminal)._inputHandler.onColor((events) => {
      for (const event of events) {
        this.handleColor(event);
      }
    });

    parser.registerOscHandler(7501, (payload) => payload === "?" && this.reply("\x1b]7501;?\x1b\\"));
    parser.registerCsiHandler({ prefix: ">", final: "q" }, () => this.reply("\x1bP>|Ember\x1b\\"));
    parser.registerCsiHandler({ prefix: "?", final: "h" }, (modes) => this.followMode(modes, true));
    parser.registerCsiHandler({ prefix: "?", final: "l" }, (modes) => this.followMode(modes, false));
    parser.registerCsiHandler({ prefix: "?", final: "n" }, ([query]) => {
      return query === THEME_QUERY && this.reply(this.themeReport());
    });
    parser.registerCsiHandler({ prefix: "?", intermediates: "$", final: "p" }, ([mode]) => {
      return mode === THEME_REPORTS_MODE && this.reply(`\x1b[?${mode};${this.reportsTheme ? 1 : 2}$y`);
    });
    parser.registerEscHandler({ final: "c" }, () => this.followMode([THEME_REPORTS_MODE], false));
  }

  takeReplies(): string {
    const { replies } = this;
    this.replies = "";
    return replies;
  }

  setTheme(theme: Theme): void {
    const changed = theme.background !== this.theme.background;
    this.theme = theme;
    if (changed && this.reportsTheme) {
      this.reply(this.themeReport());
    }
  }

  /** Sequences that give a viewer the program's own colours. Most programs never set any. */
  describeColors(): string {
    if (!this.hasChangedColors) {
      return "";
    }
    const changes = [...this.changedColors].map(([index, color]) => colorSequence(index, color));
    return RESTORE_ALL_COLORS + changes.join("");
  }

  /** Gives true, which tells xterm that the sequence has been dealt with. */
  private reply(text: string): true {
    this.replies += text;
    return true;
  }

  /** Gives false, which leaves the sequence to xterm as well. */
  private followMode(modes: Parameters, enabled: boolean): false {
    if (modes.includes(THEME_REPORTS_MODE)) {
      this.reportsTheme = enabled;
    }
    return false;
  }

  private themeReport(): string {
    return `\x1b[?997;${this.theme.dark ? 1 : 2}n`;
  }

  private handleColor({ type, index, color }: ColorEvent): void {
    if (index === undefined) {
      this.restorePalette();
    } else if (type === ColorRequest.report) {
      this.reply(colorSequence(index, this.changedColors.get(index) ?? this.themeColor(index)));
    } else if (type === ColorRequest.set && color !== undefined) {
      this.hasChangedColors = true;
      this.changedColors.set(index, color);
    } else {
      this.changedColors.delete(index);
    }
  }

  private restorePalette(): void {
    for (const index of this.changedColors.keys()) {
      if (index < SpecialColor.foreground) {
        this.changedColors.delete(index);
      }
    }
  }

  private themeColor(index: number): Rgb {
    switch (index) {
      case SpecialColor.foreground:
        return parseHex(this.theme.foreground);
      case SpecialColor.background:
        return parseHex(this.theme.background);
      case SpecialColor.cursor:
        return parseHex(this.theme.cursor);
      default:
        return paletteColor(this.theme, index);
    }
  }
}

/** Setting a colour and reporting it are the same sequence. */
function colorSequence(index: number, color: Rgb): string {
  const name = index >= SpecialColor.foreground ? `${10 + index - SpecialColor.foreground}` : `4;${index}`;
  const channels = color.map((channel) => channel.toString(16).padStart(2, "0").repeat(2));
  return `\x1b]${name};rgb:${channels.join("/")}\x1b\\`;
}
