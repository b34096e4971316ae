import * as Effect from "effect/Effect";
import { BriefFailed } from "../../../services/Sessions.ts";

export function failBrief(message: string): Effect.Effect<never, BriefFailed> {
  return Effect.fail(new BriefFailed({ message }));
}
