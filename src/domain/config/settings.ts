import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";

/** The format of `config.json`. A file without `version` is read as this one. */
export const CONFIG_VERSION = 1;

function setting<Value>(schema: Schema.Codec<Value>, fallback: NoInfer<Value>, description: string) {
  return schema.annotate({ description }).pipe(Schema.withDecodingDefaultKey(Effect.succeed(fallback)));
}

/** A group of settings that all have defaults, so that the file may leave the group out. */
function group<Fields extends Schema.Struct.Fields>(fields: Fields) {
  const struct = Schema.Struct(fields);
  return struct.pipe(Schema.withDecodingDefaultKey(Effect.succeed({} as typeof struct.Encoded)));
}

function between(minimum: number, maximum: number): Schema.Finite {
  return Schema.Finite.check(Schema.isBetween({ minimum, maximum }));
}

export const Mode = Schema.Literals(["night", "day"]);
export type Mode = typeof Mode.Type;

export const Profile = Schema.Struct({
  command: Schema.NonEmptyString.annotate({ description: "A program on PATH, or its full path" }),
  args: Schema.optionalKey(Schema.Array(Schema.String).annotate({ description: "Its arguments" })),
  cwd: Schema.optionalKey(Schema.String.annotate({ description: "The folder it starts in" })),
  env: Schema.optionalKey(
    Schema.Record(Schema.String, Schema.String).annotate({ description: "Variables to add" }),
  ),
});
export type Profile = typeof Profile.Type;

export const Settings = Schema.Struct({
  theme: group({
    mode: setting(Mode, "night", "Ember Night or Ember Day"),
  }),
  font: group({
    family: setting(Schema.NonEmptyString, "JetBrains Mono", "A font name or a CSS font stack"),
    size: setting(between(6, 72), 13, "In pixels"),
    lineHeight: setting(between(1, 2), 1.2, "A multiple of the font's own height"),
  }),
  cursor: group({
    shape: setting(Schema.Literals(["block", "bar", "underline"]), "block", "A program may change it"),
  }),
  window: group({
    padding: setting(between(0, 64), 12, "Around the terminal, in pixels"),
    sidebarWidth: setting(between(180, 480), 264, "In pixels"),
  }),
  terminal: group({
    renderer: setting(
      Schema.Literals(["auto", "webgl", "dom"]),
      "auto",
      "auto uses WebGL on a real GPU, and the DOM otherwise",
    ),
    closeOnExit: setting(Schema.Boolean, true, "Close a shell's card when you leave the shell in a window"),
    historyMegabytes: setting(between(0, 1024), 16, "Older output kept on disk for each pane; 0 keeps none"),
  }),
  shell: group({
    profile: setting(Schema.String, "", "The profile that new sessions run; empty means your own shell"),
    folder: setting(Schema.NonEmptyString, "~", "Where a session started from the window begins"),
  }),
  agent: group({
    default: setting(Schema.String, "", "An id from `ember agents`; empty means the first that is installed"),
  }),
  profiles: setting(
    Schema.Record(Schema.String, Profile),
    {},
    'Named programs, such as "fish": { "command": "fish", "args": ["--login"] }',
  ),
});
export type Settings = typeof Settings.Type;

export const defaultSettings: Settings = Schema.decodeUnknownSync(Settings)({});

export const ConfigProblem = Schema.Struct({
  /** An error keeps the last good settings. After a warning, the rest of the file applies. */
  severity: Schema.Literals(["error", "warning"]),
  message: Schema.String,
  /** Counted from 1. */
  line: Schema.Int,
  lineText: Schema.String,
});
export type ConfigProblem = typeof ConfigProblem.Type;

export const ConfigState = Schema.Struct({ settings: Settings, problem: Schema.NullOr(ConfigProblem) });
export type ConfigState = typeof ConfigState.Type;
