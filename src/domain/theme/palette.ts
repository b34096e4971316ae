import * as Schema from "effect/Schema";

const Color = Schema.String.check(Schema.isPattern(/^#[0-9a-fA-F]{6}$/u)).annotate({
  title: "a colour such as #ff7a3d",
});

/** A theme of the user's own, as `config.json` stores it under `themes`. */
export const Palette = Schema.Struct({
  background: Color,
  foreground: Color,
  accent: Schema.optionalKey(Color),
  cursor: Schema.optionalKey(Color),
  selection: Schema.optionalKey(Color),
  ansi: Schema.Array(Color).check(Schema.isMinLength(16), Schema.isMaxLength(16)).annotate({
    description: "Black, red, green, yellow, blue, magenta, cyan and white, then the bright eight",
  }),
});
export type Palette = typeof Palette.Type;
