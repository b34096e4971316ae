import { join } from "node:path";
import type { Place } from "../../domain/attach/attach.ts";

export function configFolder({ environment, userHome }: Pick<Place, "environment" | "userHome">): string {
  return join(environment.XDG_CONFIG_HOME || join(userHome, ".config"), "opencode");
}
