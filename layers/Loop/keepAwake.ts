/** Holds off the machine's sleep. Each helper ends when its input does, so none outlives a killed loop. */
import * as Effect from "effect/Effect";
import { Home } from "../../services/Home.ts";
import { Processes } from "../../services/Processes.ts";

/** 2147483649 is ES_CONTINUOUS with ES_SYSTEM_REQUIRED. */
const WINDOWS_SCRIPT = [
  `$power = Add-Type -Name Power -PassThru -MemberDefinition '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'`,
  "$null = $power::SetThreadExecutionState([uint32]2147483649)",
  "$null = [Console]::In.ReadToEnd()",
].join("; ");

const inhibit = (what: string) => [
  "systemd-inhibit",
  `--what=${what}`,
  "--who=Ember",
  "--why=The loop is working",
  "cat",
];

/** In the order to try them. A session that is not at the machine's own screen may inhibit only idling. */
function helpers(): ReadonlyArray<ReadonlyArray<string>> {
  switch (process.platform) {
    case "darwin":
      return [["caffeinate", "-i", "-s", "cat"]];
    case "win32":
      return [
        [
          "powershell",
          "-NoProfile",
          "-NonInteractive",
          "-EncodedCommand",
          Buffer.from(WINDOWS_SCRIPT, "utf16le").toString("base64"),
        ],
      ];
    default:
      return [inhibit("idle:sleep"), inhibit("idle")];
  }
}

/** It runs for as long as the machine is kept awake, and so ends only if that cannot be done. */
export const keepAwake: Effect.Effect<void, never, Home | Processes> = Effect.gen(function* () {
  const processes = yield* Processes;
  const cwd = (yield* Home).userHome;
  const environment = yield* processes.environment();

  for (const [program = "", ...args] of helpers()) {
    yield* processes.prepare({ program, args, cwd, environment }).pipe(
      Effect.flatMap(processes.converse),
      Effect.flatMap(({ exit }) => exit),
      Effect.scoped,
      Effect.ignore,
    );
  }
});
