// Scores the status rules against the marked recordings, and lists each marker that they miss.
import { replay } from "../src/domain/recording/play.ts";
import type { Recording } from "../src/domain/recording/recording.ts";
import { type MarkerResult, scoreMarkers, withoutReports } from "../src/domain/recording/score.ts";
import { loadRecording, recordingNames, trackerFor, withMirror } from "../test/fixtures/recordings/load.ts";

function share(results: ReadonlyArray<MarkerResult>, isRight: (result: MarkerResult) => boolean): string {
  const right = results.filter(isRight).length;
  return `${right}/${results.length} (${((100 * right) / results.length).toFixed(1)}%)`;
}

async function score(
  title: string,
  names: ReadonlyArray<string>,
  prepare = (recording: Recording) => recording,
) {
  console.log(`${title}: ${names.length} recordings`);

  const all: MarkerResult[] = [];
  for (const name of names) {
    const recording = prepare(loadRecording(name));
    const changes = await withMirror(recording.size, (mirror) => replay(recording, mirror, trackerFor(name)));
    const results = scoreMarkers(recording, changes);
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

const hasReports = (name: string) =>
  loadRecording(name).events.some((event) => event.kind === "output" && event.text.includes("]7501;state="));

await score("As recorded", recordingNames);
await score("With their OSC 7501 reports removed", recordingNames.filter(hasReports), withoutReports);
