/** What git and the system's programs print, and the files and words that configure Ember. */

import { quoteWord, scanLine } from "../../../../src/domain/commands/splitLine.ts";
import { splitPath } from "../../../../src/domain/config/paths.ts";
import { readConfig } from "../../../../src/domain/config/readConfig.ts";
import { suggestedName } from "../../../../src/domain/device/device.ts";
import { readFamilies } from "../../../../src/domain/fonts/listing.ts";
import { readBoundCommand } from "../../../../src/domain/keys/boundCommand.ts";
import { parseChord } from "../../../../src/domain/keys/chord.ts";
import { readChord } from "../../../../src/domain/keys/readChord.ts";
import { decodeConfig } from "../../../../src/domain/loop/decode.ts";
import { parseChanges } from "../../../../src/domain/loop/run/changes.ts";
import { clipDiff, filePatches } from "../../../../src/domain/loop/run/patch.ts";
import { weakenedTests } from "../../../../src/domain/loop/run/weakenedTests.ts";
import { filesIn } from "../../../../src/domain/loop/workFiles.ts";
import { dropName } from "../../../../src/domain/pane/dropName.ts";
import { quotePath } from "../../../../src/domain/pane/quotePath.ts";
import { parseLsof, parseNetstat, parseProcNet } from "../../../../src/domain/port/socketTables.ts";
import { cmdArguments, npmShimTarget } from "../../../../src/domain/process/batchFile.ts";
import { parsePs } from "../../../../src/domain/process/psOutput.ts";
import { parseProcessTable, parseProcStat, parseVmStat } from "../../../../src/domain/process/samples.ts";
import { explainGitFailure } from "../../../../src/domain/project/gitFailure.ts";
import { parseLog } from "../../../../src/domain/project/gitLog.ts";
import { parseStatus } from "../../../../src/domain/project/gitStatus.ts";
import { readMakefile } from "../../../../src/domain/project/makefile.ts";
import { readPackage } from "../../../../src/domain/project/scripts.ts";
import { parseStaged } from "../../../../src/domain/project/stagedEntries.ts";
import { checkName, checkTarget } from "../../../../src/domain/remote/machine.ts";
import { explainSshFailure, lastWords } from "../../../../src/domain/remote/ssh.ts";
import { explainCommitFailure, explainPushFailure } from "../../../../src/domain/review/gitFailures.ts";
import { failingPart, jobOf, ownerIn } from "../../../../src/domain/review/github/pulls.ts";
import { parseChangedFiles, parseHunks } from "../../../../src/domain/review/gitOutput.ts";
import { changedWords } from "../../../../src/domain/review/view/changedWords.ts";
import { keyBytes } from "../../../../src/domain/terminal/keyBytes.ts";
import { importThemes } from "../../../../src/domain/theme/import/importThemes.ts";
import { githubBranch } from "../../../../src/domain/tracker/issue.ts";
import { readReference } from "../../../../src/domain/tracker/reference.ts";
import { spokenWords } from "../../../../src/domain/voice/transcriber.ts";
import { fontStack } from "../../../../src/domain/window/fontStack.ts";
import { branchFor, folderFor } from "../../../../src/domain/workspace/names.ts";
import { readSettings } from "../../../../src/domain/workspace/readSettings.ts";
import { each, fixture, jsonLines, records, type Targets, text } from "../target.ts";

const ID = "a".repeat(40);
const DIFF = [
  'diff --git a/a.test.ts b/a.test.ts\nindex 1..2 100644\n--- a/a.test.ts\n+++ b/a.test.ts\n@@ -1,3 +1,2 @@ f\n same\n-it("adds", () => expect(1).toBe(1));\n+it.skip("adds");\n\\ No newline at end of file\n',
  'diff --git "a/b \\303\\251" "b/c d"\nrename from b\nrename to c d\nBinary files a/b and b/c differ\n',
];
const RAW = `:100644 100644 ${ID} ${ID} M\0a.ts\0:100644 100644 ${ID} ${ID} R90\0b\0c\0`;
const COUNTS = ["1\t2\ta.ts", "-\t-\t", "b", "c", ""].join("\0");
const CONFIG =
  '{\n  // Mine\n  "version": 1,\n  "font": { "size": 14 },\n  "keys": { "ctrl+shift+k": "split right" },\n}\n';

export const targets: Targets = {
  "git status": text(
    parseStatus,
    `# branch.oid ${ID}\0# branch.head main\0# branch.ab +1 -2\0${"1 .M N... 100644 100644 100644 a b a.ts"}\0? b\0`,
  ),
  "git log": text(each(parseLog), `${ID}\0Ann\0${"1700000000"}\0Fix it\0`),
  "git's changed files": text(each(parseChangedFiles, parseStaged, parseChanges), RAW + COUNTS),
  "git's failures": text(each(explainGitFailure, explainCommitFailure, explainPushFailure), [
    "fatal: 'a' is already checked out at '/b'\nhint: c\n",
    " ! [rejected] a -> a (fetch first)\nfatal: Unable to create '/a/index.lock': File exists.\n",
  ]),
  diffs: text(
    each(
      parseHunks,
      filePatches,
      filesIn,
      (diff) => clipDiff(diff, 500),
      (diff) => weakenedTests(diff, ["npm test"]),
    ),
    DIFF,
  ),
  "changed words": text(
    (line) => [changedWords("const total = net(cart);", line)],
    "const total = gross(cart);",
    100,
  ),
  "a check's log": text(
    (log) => failingPart(log, 150),
    "job\tstep\t2030-01-01T00:00:00.0Z ##[error]\x1b[31mFailed\n",
  ),
  "GitHub's addresses": text(each(ownerIn, jobOf, readReference), [
    "git@github.com:a/b.git",
    "https://github.com/a/b/actions/runs/1/job/2",
    "a/b#12",
  ]),
  "socket tables": text(each(parseProcNet, parseLsof, parseNetstat), [
    "sl local\n 0: 0100007F:1F90 00000000:0000 0A 0:0 00:0 0 1000 0 123 1\n",
    "p12\nn127.0.0.1:8080\n",
    "  TCP    0.0.0.0:80   0.0.0.0:0   LISTENING   4\r\n",
  ]),
  "process tables": text(
    each(parsePs, parseProcessTable, parseVmStat, (stat) => parseProcStat(stat, 4096)),
    [
      "  12   1  12  12 Ss  ttys001 /bin/zsh -l\n",
      "  12  1  2048  1-02:03:04.5\n",
      "12 (a b) S 1 12 12 0 -1 0 0 0 0 0 5 6 0 0 20 0 1 0 99 1000 50",
      "Mach (page size of 16384 bytes)\nPages active:   12.\n",
    ],
  ),
  "batch files": text(
    each(npmShimTarget, (word) => cmdArguments("a.cmd", [word])),
    '"%_prog%"  "%dp0%\\node_modules\\a\\cli.js" %*',
  ),
  Makefile: text(
    readMakefile,
    ".PHONY: a b\nX := 1\n# Builds\na b: c \\\n d ## All of it\n\tcc a\ndefine y\nendef\n",
  ),
  "a package's scripts": records(
    readPackage,
    jsonLines({ scripts: { dev: "vite --port 1" }, packageManager: "pnpm@9" }),
  ),
  "config.json": text(readConfig, CONFIG, 300),
  "config.json's values": records(
    readConfig,
    jsonLines({
      version: 1,
      font: { size: 14, family: "A" },
      keys: { f5: "list" },
      phone: { address: "https://a.example" },
    }),
  ),
  "a setting's path": text(splitPath, 'keys."ctrl+.".a[0]'),
  "the loop's settings": records(
    decodeConfig,
    jsonLines({ runner: { type: "pi" }, checks: { default: ["npm test"] }, loop: { maxHours: 3 } }),
  ),
  "a repository's settings": text(
    (toml) => readSettings("settings.toml", toml),
    '[scripts]\nsetup = "npm ci"\nrun = "vite"\n',
    300,
  ),
  themes: text(
    (theme) => importThemes(theme, "harbour"),
    ["harbour", "scheme.json", "settings.json"].map((name) => fixture(`themes/${name}`)),
    400,
  ),
  keys: text(
    each(
      (key) => parseChord(key, "linux"),
      (key) => readChord(key, "mac"),
      (key) => keyBytes(key, false),
    ),
    ["ctrl+shift+k", "Cmd + Alt + +", "f5"],
  ),
  "command lines": text(
    each(readBoundCommand, scanLine, quoteWord),
    ['rename --session 2 \'a b\' "c\\""', "split right"],
    300,
  ),
  "names of branches": text(
    each(branchFor, folderFor, (title) => githubBranch(1, title)),
    "Fix: the café's ../login.lock",
  ),
  ssh: text(
    each(checkTarget, checkName, lastWords, (said) => explainSshFailure("box", "box", said, false)),
    ["me@box.example:22", "ssh: connect to host box port 22: Connection refused\r\n"],
  ),
  "font lists": text(each(readFamilies, fontStack), "JetBrains Mono,JetBrains Mono NL\n'A b', monospace\n"),
  "a transcriber's words": text(spokenWords, "[00:00.000 --> 00:01.000] Hello [BLANK_AUDIO]\n (music) \n"),
  "files' names": text(
    each(
      dropName,
      ...["posix", "fish", "powershell", "cmd"].map((shell) => (path) => quotePath(path, shell)),
    ),
    "/a b/it's $x.tar.gz",
  ),
  "a browser's name": text(suggestedName, "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0) Safari/604.1"),
};
