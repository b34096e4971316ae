/** A window cannot answer the CLI, so what the host can tell is wrong is refused before it is passed on. */
import * as Effect from "effect/Effect";
import type { Review } from "../../../services/Review.ts";
import { Windows } from "../../../services/Windows.ts";
import { Workspaces } from "../../../services/Workspaces.ts";
import { badUsage } from "../../domain/commands/CommandError.ts";
import { missingAt } from "../../domain/review/view/missingAt.ts";
import type { Handlers } from "../handlers.ts";
import { openReview } from "./open.ts";

export const reviewPageHandlers: Handlers<Review | Windows | Workspaces> = {
  review: Effect.fnUntraced(function* ({ workspace }, caller) {
    // By its id, since only here does the caller's project settle a tie between names.
    const input: { workspace?: string } =
      workspace === undefined
        ? {}
        : { workspace: (yield* (yield* Workspaces).resolve(workspace, caller)).id };
    yield* workspace === undefined ? Effect.void : openReview(input, caller);
    yield* (yield* Windows).tell({ kind: "run", command: "review", input });
    return {};
  }),

  "review source": Effect.fnUntraced(function* (input) {
    const problem = missingAt(input);
    if (problem !== undefined) {
      return yield* badUsage(problem);
    }
    yield* (yield* Windows).tell({ kind: "run", command: "review source", input });
    return {};
  }),
};
