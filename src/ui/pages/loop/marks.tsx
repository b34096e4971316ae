/** The small signs that the page's parts share. */
import {
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CircleX,
  type LucideIcon,
  OctagonAlert,
} from "lucide-preact";
import { describeDuration } from "../../../domain/blocks/duration.ts";
import type { Stage } from "../../../domain/loop/status.ts";
import { locale, t } from "../../state/translate.ts";

const ICONS: Readonly<Record<Stage, LucideIcon>> = {
  done: CircleCheck,
  running: CircleDot,
  ready: Circle,
  waiting: CircleDashed,
  blocked: OctagonAlert,
  failed: CircleX,
  unproven: CircleHelp,
};

export function stageWords(stage: Stage): string {
  const words: Readonly<Record<Stage, string>> = {
    done: t("done"),
    running: t("running"),
    ready: t("ready"),
    waiting: t("waiting"),
    blocked: t("blocked"),
    failed: t("failed"),
    unproven: t("unproven"),
  };
  return words[stage];
}

export function Mark({ stage }: { readonly stage: Stage }) {
  const Icon = ICONS[stage];
  return (
    <span class="loop-mark" data-stage={stage} role="img" aria-label={stageWords(stage)}>
      <Icon size={14} aria-hidden="true" />
    </span>
  );
}

/** A person's or a model's words, with what is between backticks set as code. They are never translated. */
export function Written({ text }: { readonly text: string }) {
  return (
    <>
      {text
        .split(/`([^`]+)`/)
        .map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>))}
    </>
  );
}

export function durationWords(milliseconds: number): string {
  return describeDuration(milliseconds, locale.value);
}
