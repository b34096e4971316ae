/**
 * Preloaded into `ember`, it sends that process SIGKILL between two of its acts: a file renamed into place, or
 * a child started. `KILL_AFTER` is a pattern for the last act that happens, and `KILL_AT` a number of acts.
 */
const childProcess = require("node:child_process");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const { KILL_AFTER, KILL_AT } = process.env;
for (const name of ["KILL_AFTER", "KILL_AT", "NODE_OPTIONS"]) {
  delete process.env[name];
}

/** These come by the clock, or beside another act, or only read. */
const NO_ACT =
  /activity\.json|ember-watchdog|git .* (rev-parse|rev-list|status|diff-tree|diff-index|merge-base|var) /;

let acts = 0;
let isDue = false;

function watch(owner, name, describe) {
  const original = owner[name];
  owner[name] = (...words) => {
    const act = describe(...words);
    if (!NO_ACT.test(act)) {
      acts += 1;
      if (isDue || acts === Number(KILL_AT)) {
        process.kill(process.pid, "SIGKILL");
      }
      isDue = KILL_AFTER !== undefined && new RegExp(KILL_AFTER).test(act);
    }
    return original(...words);
  };
}

watch(childProcess, "spawn", (file, args) => `${file} ${args.join(" ")}`);
watch(fs, "rename", (_from, to) => `rename ${to}`);
watch(fs.promises, "rename", (_from, to) => `rename ${to}`);
watch(fs.promises, "rm", (path) => `rm ${path}`);
syncBuiltinESMExports();
