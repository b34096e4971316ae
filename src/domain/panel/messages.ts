// What passes between the window and a document's frame.
import * as Schema from "effect/Schema";
import type { KeyPlatform } from "../keys/chord.ts";
import type { Look } from "./look.ts";

export const PassedKey = Schema.Struct({
  key: Schema.String,
  code: Schema.String,
  ctrlKey: Schema.Boolean,
  altKey: Schema.Boolean,
  shiftKey: Schema.Boolean,
  metaKey: Schema.Boolean,
});
export type PassedKey = typeof PassedKey.Type;

/** Anything in an HTML document can send these, so from there each is only a claim. */
export const FromGuest = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("ready") }),
  Schema.Struct({
    kind: Schema.Literal("chip"),
    how: Schema.Literals(["send", "type"]),
    text: Schema.String,
  }),
  Schema.Struct({ kind: Schema.Literal("link"), url: Schema.String }),
  Schema.Struct({ kind: Schema.Literal("picked"), where: Schema.String, text: Schema.String }),
  /** The pointer went down in it. */
  Schema.Struct({ kind: Schema.Literal("pressed") }),
  Schema.Struct({ kind: Schema.Literal("escape") }),
  /** Its policy stopped it from loading this. */
  Schema.Struct({ kind: Schema.Literal("blocked"), url: Schema.String }),
  /** It is navigating, which its wrapper will stop. */
  Schema.Struct({ kind: Schema.Literal("left") }),
  Schema.Struct({ kind: Schema.Literal("save"), svg: Schema.String }),
  Schema.Struct({ kind: Schema.Literal("scrolled"), top: Schema.Finite }),
  Schema.Struct({ kind: Schema.Literal("key"), press: PassedKey }),
  /** Whether dictated words found a field. */
  Schema.Struct({ kind: Schema.Literal("typed"), arrived: Schema.Boolean }),
]);
export type FromGuest = typeof FromGuest.Type;

export type ToGuest =
  | { readonly kind: "look"; readonly look: Look }
  | { readonly kind: "words"; readonly words: Readonly<Record<string, string>> }
  /** Dictated words, for the field that has the keyboard. */
  | { readonly kind: "type"; readonly words: string }
  | { readonly kind: "scroll"; readonly top: number }
  /** Ember's shortcuts, as `chordText` spells them on this platform. The frame passes those presses up. */
  | { readonly kind: "keys"; readonly chords: ReadonlyArray<string>; readonly platform: KeyPlatform }
  /** Off also takes away the outline of what was picked. */
  | { readonly kind: "point"; readonly on: boolean };
