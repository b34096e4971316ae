/** Text that would do something if any part of Ember took it for more than text. */

/** In a page, this makes an element of the class `planted`. It has no slash, so a file can be called by it. */
export const MARKUP = "<img class=planted src=x>";

/** In a shell, quoted in any way or not at all, this runs the program `planted`. */
export const SHELL = "$(planted)`planted`;planted;'$(planted)'\";planted;\"";

/** In a terminal: a new title, a colour by the 8-bit introducer, a line overwritten, and text turned round. */
export const ESCAPES = "\x1b]0;planted\x07\x9b31m\r\u202e";

export const LINKS = "[a](javascript:planted()) ![b](javascript:planted()) <javascript:planted()>";

export const hostile = (label: string) => `${label} ${MARKUP} ${SHELL} ${ESCAPES} end`;

/** Git allows no space and no C0 control in one. */
export const BRANCH = `<blink>${SHELL}\x9b31m`;

export const FILE = `-${MARKUP}${SHELL}${ESCAPES}\n.txt`;

/** What a terminal acts on. Tabs and line feeds only lay text out. */
export const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/;
