import { abbreviateHome } from "../../domain/window/cardText.ts";
import { welcome } from "./host.ts";

/** With `~` for the user's home. */
export function shortPath(path: string): string {
  return abbreviateHome(path, welcome.value?.userHome ?? "");
}
