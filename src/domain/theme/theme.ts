export interface Credit {
  readonly project: string;
  readonly author: string;
  readonly licence: string;
  readonly url: string;
}

/** A palette. Every colour in the window is derived from one of these, and each is `#rrggbb`. */
export interface Theme {
  readonly name: string;
  readonly dark: boolean;
  /** Only for a palette that another project made. */
  readonly credit?: Credit;
  readonly background: string;
  readonly foreground: string;
  readonly accent: string;
  readonly cursor: string;
  readonly selection: string;
  /** Black, red, green, yellow, blue, magenta, cyan and white, then the bright eight. */
  readonly ansi: ReadonlyArray<string>;
}
