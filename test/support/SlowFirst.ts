import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Short files that take long. Vitest goes by a file's size until it has timed it, and would leave these for last. */
const SLOW = /\/(docExamples|contracts\/chat|demo|surface)\.test\.ts$/;

/** So that no core stands idle while one slow file finishes. */
export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const sorted = await super.sort(files);
    const isSlow = (file: TestSpecification) => Number(SLOW.test(file.moduleId));
    const byProject = Map.groupBy(sorted, ({ project }) => project);
    return [...byProject.values()].flatMap((own) => own.sort((one, other) => isSlow(other) - isSlow(one)));
  }
}
