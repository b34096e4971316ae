import { explainGitFailure } from "../project/gitFailure.ts";
import { oneLine } from "../text/oneLine.ts";
import { withoutEscapes } from "../text/withoutEscapes.ts";

export const IN_TERMINAL = "With --terminal, it runs where you can watch it and answer.";

/** A hook says what is wrong last. A remote's address may hold a token. */
function lastWords(printed: string): string {
  const lines = printed.split(/[\r\n]+/).filter((line) => line.trim() !== "" && !/^(?:hint:|To )/.test(line));
  const plain = withoutEscapes(lines.slice(-6).join(" ")).replace(/(?<=:\/\/)[^/@\s]+@/g, "");
  return oneLine(plain, 600) || "nothing";
}

export function explainCommitFailure(printed: string): string {
  return /^fatal: /m.test(printed)
    ? `${explainGitFailure(printed)} ${IN_TERMINAL}`
    : `Nothing was committed. Git or a hook said: "${lastWords(printed)}". Fix that, then commit again. ${IN_TERMINAL}`;
}

export function explainPushFailure(printed: string): string {
  if (/\[rejected\].{0,1024}\((?:stale info|remote ref updated since checkout)\)/.test(printed)) {
    return "The push was rejected: the remote has commits that this branch never had. Take them in with `git pull --rebase`, then push again.";
  }
  if (/\[rejected\]/.test(printed)) {
    return "The push was rejected: the remote has commits that this branch lacks. Take them in with `git pull --rebase`, then push again. If you rebased on purpose, push with --force.";
  }
  if (/\[remote rejected\]/.test(printed)) {
    return `The remote refused the push: "${lastWords(printed)}". Fix that, or push another branch if this one is protected.`;
  }
  return /^fatal: /m.test(printed)
    ? `${explainGitFailure(printed)} ${IN_TERMINAL}`
    : `Nothing was pushed. Git or a hook said: "${lastWords(printed)}". Fix that, then push again. ${IN_TERMINAL}`;
}
