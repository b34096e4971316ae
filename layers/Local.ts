import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem";
import * as NodePath from "@effect/platform-node/NodePath";
import * as Layer from "effect/Layer";
import { Home } from "../services/Home.ts";
import { AgentCatalogLive } from "./AgentCatalog/AgentCatalogLive.ts";
import { AgentRunnerLocal } from "./AgentRunner/AgentRunnerLive.ts";
import { ConfigLocal } from "./Config/ConfigLive.ts";
import { foregroundLayer } from "./Foreground/ForegroundLive.ts";
import { fullScreenLayer } from "./FullScreen/FullScreenLive.ts";
import { GitLive } from "./Git/GitLive.ts";
import { type HostConnection, hostLinkLayer } from "./HostLink/HostLinkLive.ts";
import { LoopLive } from "./Loop/LoopLive.ts";
import { LoopFilesLive } from "./LoopFiles/LoopFilesLive.ts";
import { LoopRunsLive } from "./LoopRuns/LoopRunsLive.ts";
import { MirrorsOnDemand } from "./Mirrors/MirrorsOnDemand.ts";
import { NotesLocal } from "./Notes/NotesLocal.ts";
import { ProcessesLocal } from "./Processes/ProcessesLocal.ts";
import { SkillsLive } from "./Skills/SkillsLive.ts";

/** The few services that a command needs when it runs in the CLI's own process. */
export function localLayer(home: Home["Service"]) {
  return Layer.mergeAll(
    ConfigLocal,
    LoopFilesLive,
    MirrorsOnDemand,
    NotesLocal,
    SkillsLive,
    NodeFileSystem.layer,
    NodePath.layer,
  ).pipe(Layer.provideMerge(Layer.succeed(Home, home)));
}

/** For the commands that work only from a terminal: they start programs, and may run for hours. */
export function terminalLayer(home: Home["Service"], host: HostConnection, wantsJson: boolean) {
  return LoopLive.pipe(
    Layer.provideMerge([AgentRunnerLocal, GitLive, LoopRunsLive]),
    Layer.provideMerge(AgentCatalogLive),
    Layer.provideMerge([
      ProcessesLocal,
      foregroundLayer(wantsJson),
      fullScreenLayer(wantsJson),
      hostLinkLayer(host),
    ]),
    Layer.provideMerge(localLayer(home)),
  );
}
