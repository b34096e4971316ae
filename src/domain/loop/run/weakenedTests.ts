/** Signs, in a diff, that the checks were made easier to pass. They are hints: the evaluator decides. */

import { counted } from "../../text/counted.ts";
import { oneLine } from "../../text/oneLine.ts";
import { type FilePatch, filePatches } from "./patch.ts";

const TEST_PATH =
  /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__|e2e|testdata)\/|[._-](?:test|spec|cy)s?\.[^/]+$|(?:^|\/)tests?[._-][^/]*$|[a-z](?:Tests?|Spec)\.\w+$|\.(?:snap|bats|feature)$/;

const CHECK_CONFIG =
  /(?:^|\/)(?:(?:jest|vitest|playwright|cypress|karma|eslint)\.conf\w*\.\w+|\.(?:mocharc|eslintrc|eslintignore|nycrc|coveragerc|rubocop|golangci|gitattributes)[\w.]*|tsconfig[\w.-]*\.json|biome\.jsonc?|(?:pytest|tox|mypy)\.ini|conftest\.py|phpunit\.xml[\w.]*|(?:GNU)?[Mm]akefile|[Jj]ustfile)$/;

/** These change with every dependency, so only a line about checks counts. */
const MANIFEST =
  /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.cfg|Cargo\.toml|deno\.jsonc?|composer\.json)$/;
const MANIFEST_CHECK =
  /^\s*"?(?:(?:pre|post)?(?:test|lint|check|typecheck|build|verify)[\w:.-]*|addopts|exclude|ignore)"?\s*[:=]/;

const TEST_CASE =
  /\b(?:it|test|specify|scenario)(?:\.\w+)*\s*[("'`]|\bdef test_|\bfunc Test|#\[(?:\w+::)?test\b|@[Tt]est\b|\[(?:Fact|Theory|Test\w*)\]/;
const ASSERTION =
  /\b(?:assert\w*|expect|should|verify)\b|\bAssert\.|\brequire\.[A-Z]|\bt\.(?:Error|Fatal|Fail|is|true|deepEqual)|\braises\b/;
const SWITCHED_OFF =
  /\b(?:it|test|describe|suite|context|t)\.(?:skip|only|todo|fails|fixme|Skip)\w*\b|\b[xf](?:it|describe)\s*\(|\bxtest\s*\(|\b(?:skip|todo|only)\s*:\s*true|\bmark\.(?:skip|xfail)|\b(?:pytest|unittest)\.skip|#\[ignore|@(?:Disabled|Ignore)\b|\bSkip\s*=/;
const SILENCED =
  /@ts-(?:ignore|nocheck)|eslint-disable|biome-ignore lint|#\s*(?:type: ignore|noqa)|\/\/\s*nolint|#!?\[allow\(/;
const COMMENT = /^\s*(?:\/\/|#(?!\[)|\/\*|\*|--)/;

/** Longer lines are generated, and no test's. */
const LONGEST_LINE = 2000;
const QUOTED_CHARACTERS = 160;
const MOST_SIGNS = 50;

/** The lines of one side that match, less those that the other side has too: those only moved. */
function only(
  side: ReadonlyArray<string>,
  other: ReadonlyArray<string>,
  pattern: RegExp,
): ReadonlyArray<string> {
  const squeezed = (line: string) => line.replace(/\s+/g, "");
  const moved = Map.groupBy(other, squeezed);
  return side
    .filter((line) => line.length <= LONGEST_LINE && pattern.test(line))
    .filter((line) => moved.get(squeezed(line))?.pop() === undefined);
}

function sign(path: string, lines: ReadonlyArray<string>, what: string): ReadonlyArray<string> {
  return lines.length === 0 ? [] : [`${path}: ${what}, as in: ${oneLine(lines[0] ?? "", QUOTED_CHARACTERS)}`];
}

function signsInTest({ path, added, removed }: FilePatch): ReadonlyArray<string> {
  const live = (lines: ReadonlyArray<string>) => lines.filter((line) => !COMMENT.test(line));
  const cases = only(live(removed), live(added), TEST_CASE);
  const assertions = only(live(removed), live(added), ASSERTION);
  const known = [
    ...sign(path, cases, `${counted(cases.length, "test")} removed or renamed`),
    ...sign(path, assertions, `${counted(assertions.length, "assertion")} removed or changed`),
  ];
  // An expected value may stand on a line of its own, or in a snapshot.
  const others = known.length > 0 ? [] : only(live(removed), live(added), /\w/);
  return [...known, ...sign(path, others, `${counted(others.length, "line")} of a test removed or changed`)];
}

function signsIn(file: FilePatch, checkWords: ReadonlySet<string>): ReadonlyArray<string> {
  const { path, oldPath, status, added, removed } = file;
  const wasTest = TEST_PATH.test(oldPath);
  if (wasTest && status === "deleted") {
    return [`${path}: this test file was deleted`];
  }

  const isRunByCheck = checkWords.has(oldPath) && status !== "added";
  const hasInlineTests = removed.some((line) => /^\s*#\[(?:\w+::)?test\b/.test(line)) || path.endsWith(".rs");
  return [
    ...(wasTest && path !== oldPath
      ? [`${oldPath}: this test file was renamed to ${path}, and may no longer run`]
      : []),
    ...(wasTest ? signsInTest(file) : []),
    ...(!wasTest && hasInlineTests
      ? sign(
          path,
          only(removed, added, /#\[(?:\w+::)?test\b|\bassert\w*!/),
          "a test or an assertion was removed or changed",
        )
      : []),
    ...sign(path, only(added, removed, SWITCHED_OFF), "tests are skipped or singled out"),
    ...sign(path, only(added, removed, SILENCED), "a checker is silenced"),
    ...(isRunByCheck ? [`${oldPath}: a check runs this file, and it was ${status}`] : []),
    ...(CHECK_CONFIG.test(path) && !isRunByCheck
      ? [`${path}: it configures the checks, and was ${status}`]
      : []),
    ...(MANIFEST.test(path)
      ? sign(path, only(removed, added, MANIFEST_CHECK), "what a check runs was changed")
      : []),
  ];
}

export function weakenedTests(diff: string, checks: ReadonlyArray<string>): ReadonlyArray<string> {
  const words = checks.flatMap((check) => check.split(/[\s;&|"']+/)).map((word) => word.replace(/^\.\//, ""));
  const checkWords = new Set(words);
  const signs = filePatches(diff).flatMap((file) => signsIn(file, checkWords));
  return signs.length > MOST_SIGNS
    ? [...signs.slice(0, MOST_SIGNS), `And ${signs.length - MOST_SIGNS} more.`]
    : signs;
}
