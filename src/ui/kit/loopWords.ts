import type { LoopActivity, Step } from "../../domain/loop/run/activity.ts";
import { t } from "../state/translate.ts";

export function stepWords(step: Step): string {
  const words: Readonly<Record<Step, string>> = {
    preflight: t("Pre-flight"),
    work: t("Work"),
    commit: t("Commit"),
    checks: t("Checks"),
    evaluate: t("Evaluate"),
    revert: t("Revert"),
    record: t("Record"),
  };
  return words[step];
}

export function loopStateWords(state: LoopActivity["state"]): string {
  const words: Readonly<Record<LoopActivity["state"], string>> = {
    running: t("running"),
    pausing: t("pausing"),
    paused: t("paused"),
    waiting: t("rate limited"),
    stopping: t("stopping"),
    ended: t("ended"),
    killed: t("interrupted"),
  };
  return words[state];
}
