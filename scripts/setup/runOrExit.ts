import spawn from "cross-spawn";

/** Runs a program on this terminal. If it fails, this process ends with its code. */
export function runOrExit(
  [program = "", ...args]: ReadonlyArray<string>,
  cwd: string,
  env: NodeJS.ProcessEnv = process.env,
): void {
  const { status, error } = spawn.sync(program, args, { cwd, env, stdio: "inherit" });
  if (error) {
    console.error(`Could not run ${program}: ${error.message}`);
  }
  if (status !== 0) {
    process.exit(status ?? 1);
  }
}
