import { spawn } from "node-pty";
import { ECHO_KEY, PROMPT, SIZE, STEP_LIMIT_MS, type Stage, type Viewer } from "./contender.ts";

/** A viewer that reads a pty as fast as it can and draws nothing. */
export async function ptyViewer(
  [program = "", ...words]: ReadonlyArray<string>,
  stage: Stage,
  cleanup: AsyncDisposableStack,
): Promise<Viewer> {
  const pty = spawn(program, words, {
    ...SIZE,
    name: "xterm-256color",
    env: stage.environment,
    cwd: stage.folder,
  });
  cleanup.defer(() => pty.kill());

  function timeUntil(input: string, text: string): Promise<number> {
    return new Promise((resolve, reject) => {
      const limit = setTimeout(() => reject(new Error(`${program} never showed "${text}".`)), STEP_LIMIT_MS);
      let tail = "";
      const watching = pty.onData((chunk) => {
        const seen = tail + chunk;
        tail = seen.slice(-text.length);
        if (seen.includes(text)) {
          resolve(performance.now() - started);
          watching.dispose();
          clearTimeout(limit);
        }
      });

      const started = performance.now();
      pty.write(input);
    });
  }

  await timeUntil("", PROMPT);
  return {
    timeUntil,
    timeEcho: () => timeUntil(ECHO_KEY, ECHO_KEY),
    type: async (input) => pty.write(input),
  };
}
