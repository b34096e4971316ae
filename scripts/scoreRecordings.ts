// Scores the status rules against the marked recordings, and lists each marker that they miss.

import { hasReports, recordingSets, scoreRecording } from "../test/fixtures/recordings/load.ts";
import { type MarkerResult, withoutReports } from "../test/support/scoreRecording.ts";

function share(results: ReadonlyArray<MarkerResult>, isRight: (result: MarkerResult) => boolean): string {
  const right = results.filter(isRight).length;
  return `${right}/${results.length} (${((100 * right) / results.length).toFixed(1)}%)`;
}

async function score(title: string, names: ReadonlyArray<string>, prepare?: typeof withoutReports) {
  console.log(`${title}: ${names.length} recordings`);

  const all: MarkerResult[] = [];
  for (const name of names) {
    const results = await scoreRecording(name, prepare);
    for (const { time, expected, found } of results.filter((result) => !result.exact)) {
      console.log(`  miss: ${name} at ${time.toFixed(1)}s is ${expected}, not ${found.join(" or ")}`);
    }
    all.push(...results);
  }

  const questions = all.filter((result) => result.expected === "question");
  console.log(`  working / needs you / stopped: ${share(all, (result) => result.coarse)}`);
  console.log(`  exact state: ${share(all, (result) => result.exact)}`);
  console.log(`  questions: ${share(questions, (result) => result.exact)}`);
}

for (const [set, names] of Object.entries(recordingSets)) {
  await score(`The ${set} set`, names);
  await score(`The ${set} set, with its OSC 7501 reports removed`, names.filter(hasReports), withoutReports);
}
