import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { Language } from "../language/language.ts";
import { PermissionMode } from "../permission/rules.ts";
import { Palette } from "../theme/palette.ts";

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

/** It grants rights: a check may call whatever is listed. */
function extraTools(source: string) {
  const name = Schema.String.check(Schema.isPattern(/^(?:(?:[\w.-]+|\*)\/)?[A-Za-z][\w-]*$/)).annotate({
    title: "a name such as tool or server/tool",
  });
  const description = `More tools that a check of ${source} may call, as \`tool\` or \`server/tool\`. List only ones that change nothing`;
  return setting(Schema.Array(name), [], description);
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
    mode: setting(Mode, "night", "Which of the two themes is in force"),
    night: setting(Schema.NonEmptyString, "Ember Night", "The theme of the night side"),
    day: setting(Schema.NonEmptyString, "Ember Day", "The theme of the day side"),
  }),
  font: group({
    family: setting(Schema.NonEmptyString, "JetBrains Mono", "A font name or a CSS font stack"),
    uiFamily: setting(Schema.String, "", "For all but the terminal; empty means the same font"),
    size: setting(between(6, 72), 13, "In pixels"),
    weight: setting(between(100, 900), 400, "400 is regular, and bold text is 300 heavier"),
    lineHeight: setting(between(1, 2), 1, "A multiple of the font's own height"),
    ligatures: setting(Schema.Boolean, true, "Join pairs such as => and != where the font can"),
  }),
  cursor: group({
    shape: setting(Schema.Literals(["block", "bar", "underline"]), "block", "A program may change it"),
    stiffness: setting(between(100, 4000), 900, "Of the spring that moves the caret; higher is quicker"),
    damping: setting(between(0.3, 2), 0.82, "Below 1 the caret overshoots a little"),
    trailStiffness: setting(between(20, 4000), 260, "Of the spring that follows; lower is a longer trail"),
    trailOpacity: setting(between(0, 1), 0.45, "0 draws no trail"),
    pulsePeriod: setting(between(0, 5000), 1200, "Milliseconds for one pulse at rest; 0 keeps it still"),
  }),
  motion: group({
    scale: setting(between(0, 3), 1, "How long every motion takes; 0 turns motion off, 2 is half speed"),
    slideStiffness: setting(between(100, 4000), 750, "Of the slide between sessions; higher is quicker"),
    slideDamping: setting(between(0.3, 2), 1, "1 arrives without overshooting"),
  }),
  window: group({
    language: setting(
      Schema.Literals(["system", ...Language.literals]),
      "system",
      "Of the window. The command line, and whatever agents are told, stay in English",
    ),
    material: setting(
      Schema.Literals(["acrylic", "mica", "tabbed", "none"]),
      "acrylic",
      "What shows through the window, on Windows 11 and macOS",
    ),
    opacity: setting(between(0.2, 1), 0.7, "Of the background over the material; text stays solid"),
    inactiveOpacity: setting(
      between(0.2, 1),
      0.92,
      "Of the whole window while inactive on Windows, which drops the material then",
    ),
    padding: setting(between(0, 64), 12, "Around the terminal, in pixels"),
    sidebarWidth: setting(between(180, 480), 264, "In pixels"),
  }),
  panel: group({
    width: setting(between(280, 2400), 520, "In pixels; dragging the panel's edge sets it"),
  }),
  effects: group({
    outputMotion: setting(Schema.Boolean, true, "New lines slide up rather than jump"),
    outputMotionMaxRate: setting(
      between(0, 200_000),
      24_000,
      "Characters a second above which new lines stop sliding",
    ),
    blur: setting(Schema.Boolean, true, "Blur the session that slides out, where WebGL is in use"),
    scanlines: setting(Schema.Boolean, false, "Fine lines across the terminal, as on a CRT"),
    vignette: setting(Schema.Boolean, false, "Darken the terminal's corners"),
    glow: setting(Schema.Boolean, false, "New output glows for a moment"),
    shedWhenSlow: setting(Schema.Boolean, true, "Drop the effects while the median frame takes over 26 ms"),
  }),
  scroll: group({
    speed: setting(between(0.2, 5), 1, "A multiple of the distance that the wheel scrolls"),
    inertia: setting(Schema.Boolean, true, "Keep gliding after the wheel stops"),
    elastic: setting(Schema.Boolean, true, "Stretch and spring back at the top and the bottom"),
  }),
  sound: group({
    enabled: setting(Schema.Boolean, true, "Short cues for actions, finished commands and questions"),
    volume: setting(between(0, 1), 0.4, "0 is silent"),
  }),
  voice: group({
    whisperModel: setting(Schema.String, "", "A ggml model's file; with one, dictation runs whisper.cpp"),
    command: setting(
      Schema.String,
      "",
      "Another transcriber: a command that prints the words in the WAV file `{audio}`",
    ),
    language: setting(
      Schema.String.check(Schema.isPattern(/^[A-Za-z][\w-]*$/)).annotate({
        title: "auto, or a code such as en",
      }),
      "auto",
      "What you speak, as a code such as en; a command gets it as `{language}`",
    ),
    pauseSeconds: setting(between(0.5, 5), 1.4, "In voice mode, the silence that sends what you said"),
    narrate: setting(Schema.Boolean, false, "Read the shown session's finished replies aloud"),
    speaker: setting(Schema.String, "", "The name of a system voice; empty picks one by the reply's script"),
    rate: setting(between(0.5, 3), 1, "How fast replies are read; 1 is the voice's own pace"),
  }),
  notifications: group({
    enabled: setting(Schema.Boolean, true, "Notify you when a session needs you and no window has focus"),
    whenDone: setting(
      Schema.Boolean,
      true,
      "Also when a turn has finished, and not only for questions and errors",
    ),
  }),
  keys: group({
    preset: setting(
      Schema.Literals(["default", "classic"]),
      "default",
      "classic also takes Ctrl+K, Ctrl+F and Ctrl+B from the terminal",
    ),
    bindings: setting(
      Schema.Record(Schema.String, Schema.String),
      {},
      'Keys and the commands they run, such as "Ctrl+Shift+R": "split right"; "" frees a key',
    ),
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
  session: group({
    restore: setting(Schema.Boolean, true, "Bring the cards back after a reboot or `ember host stop`"),
  }),
  shellIntegration: setting(
    Schema.Boolean,
    true,
    "New shells report their folder and each command's start and end",
  ),
  sidebar: group({
    groupByProject: setting(Schema.Boolean, false, "Keep each project's cards together, under its name"),
    usage: setting(Schema.Boolean, true, "Show plan limits, CPU and memory under the cards"),
  }),
  workspaces: group({
    fetchBases: setting(
      Schema.Boolean,
      true,
      "While a window is open, fetch each workspace's base every few minutes",
    ),
  }),
  editor: setting(
    Schema.String,
    "",
    "The command that opens a file; empty means VISUAL, EDITOR or a usual one",
  ),
  agent: group({
    default: setting(Schema.String, "", "An id from `ember agents`; empty means the first that is installed"),
    tools: setting(
      Schema.Boolean,
      true,
      "Give agents Ember's tools, such as the panel, from their next launch",
    ),
    skills: setting(
      Schema.Boolean,
      true,
      "Give agents Ember's skills, such as check-todos, from their next launch",
    ),
  }),
  map: group({
    automatic: setting(
      Schema.Boolean,
      true,
      "Start an agent run by itself when a map's sources have changed",
    ),
    dailyRuns: setting(between(0, 500), 12, "The most such runs in any 24 hours, for each map"),
    probeMinutes: setting(between(1, 1440), 5, "How often the sources of each map are probed"),
  }),
  agents: group({
    permission: setting(
      PermissionMode,
      "approval",
      "What agents may do in Ember: only read and draw, ask before they spawn, send or run, or ask only to destroy",
    ),
  }),
  orchestrator: group({
    agent: setting(Schema.String, "", "The CLI that the orchestrator runs on; empty means agent.default"),
  }),
  todo: group({
    github: setting(
      Schema.Boolean,
      true,
      "Check todos reads reviews, assignments and mentions, through `gh`",
    ),
    gmail: setting(Schema.Boolean, false, "Check todos reads new mail, through your agent's Gmail connector"),
    jira: setting(Schema.Boolean, false, "Check todos reads tickets, through your agent's Jira connector"),
    outlook: setting(
      Schema.Boolean,
      false,
      "Check todos reads new mail, through your agent's Outlook connector",
    ),
    slack: setting(Schema.Boolean, false, "Check todos reads messages, through your agent's Slack connector"),
    gmailTools: extraTools("Gmail"),
    jiraTools: extraTools("Jira"),
    outlookTools: extraTools("Outlook"),
    slackTools: extraTools("Slack"),
  }),
  labs: group({
    phone: setting(Schema.Boolean, false, "Let paired phones read and answer. Off, every device is shut out"),
    phoneAddress: setting(
      Schema.String.check(Schema.isPattern(/^\s*(?:https:\/\/[\w.:[\]-]+\/?\s*)?$/i)).annotate({
        title: "an HTTPS address with no path, such as https://laptop.example.ts.net",
      }),
      "",
      "The HTTPS address that forwards to Ember, such as the one that `tailscale serve` prints",
    ),
  }),
  profiles: setting(
    Schema.Record(Schema.String, Profile),
    {},
    'Named programs, such as "fish": { "command": "fish", "args": ["--login"] }',
  ),
  themes: setting(
    Schema.Record(Schema.String, Palette),
    {},
    "Themes of your own, as `ember theme import` adds them",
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
