import * as Context from "effect/Context";
import type * as Duration from "effect/Duration";
import type * as Effect from "effect/Effect";
import type { Tape } from "../src/domain/recording/tape.ts";
import type { Pane } from "./Panes.ts";

/** Keeps the latest output of each pane that has had an agent, in memory: a fault is noticed afterwards. */
export class Recorder extends Context.Service<
  Recorder,
  {
    /**
     * What has been kept, or else the present screen, and then what comes for `further`. It ends early if
     * the pane closes, or if the tape grows too long to replay.
     */
    record(pane: Pane, further: Duration.Duration): Effect.Effect<Tape>;
  }
>()("ember/Recorder") {}
