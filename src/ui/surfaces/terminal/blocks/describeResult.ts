import type { Block } from "../../../../domain/blocks/block.ts";
import { describeDuration } from "../../../../domain/blocks/duration.ts";
import { locale, t } from "../../../state/translate.ts";

export function describeResult({ outcome, guessed, exitCode, milliseconds }: Block): string {
  const time = describeDuration(milliseconds ?? 0, locale.value);
  if (outcome === "running") {
    return t("running");
  }
  if (outcome !== "failure") {
    return time;
  }
  return guessed
    ? t("may have failed · {time}", { time })
    : t("exit {code} · {time}", { code: exitCode ?? "", time });
}
