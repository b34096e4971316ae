import type { Place } from "../../domain/attach/attach.ts";
import { expandHome } from "../../domain/text/expandHome.ts";

export function agentFolder({ environment, userHome }: Pick<Place, "environment" | "userHome">): string {
  return expandHome(environment.PI_CODING_AGENT_DIR || "~/.pi/agent", userHome);
}
