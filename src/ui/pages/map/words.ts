import type { English } from "../../../domain/language/catalog.ts";
import type { PartKind } from "../../../domain/map/model.ts";
import type { MapProgress } from "../../../domain/map/status.ts";
import { t } from "../../state/translate.ts";

export function kindWords(kind: PartKind): string {
  return t(kind === "external" ? "external service" : kind);
}

const STAGES: Readonly<Record<MapProgress["stage"], English>> = {
  scanning: "Scanning the folders…",
  probing: "Checking the sources…",
  completing: "{agent} is completing the map…",
  updating: "{agent} is updating the map…",
};

export function progressWords({ stage, agent }: MapProgress): string {
  return t(STAGES[stage], { agent: agent ?? t("An agent") });
}
