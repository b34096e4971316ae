import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem";
import * as NodePath from "@effect/platform-node/NodePath";
import * as Layer from "effect/Layer";
import { ActivityLive } from "./Activity/ActivityLive.ts";
import { TurnEndsLive } from "./Activity/TurnEndsLive.ts";
import { AgentCatalogLive } from "./AgentCatalog/AgentCatalogLive.ts";
import { AgentRunnerLive } from "./AgentRunner/AgentRunnerLive.ts";
import { AttachmentsLive } from "./Attachments/AttachmentsLive.ts";
import { AttentionLive } from "./Attention/AttentionLive.ts";
import { BacklogLive } from "./Backlog/BacklogLive.ts";
import { BridgeLive } from "./Bridge/BridgeLive.ts";
import { DevicesLive } from "./Bridge/DevicesLive.ts";
import { ChatLive } from "./Chat/ChatLive.ts";
import { CheckpointsLive } from "./Checkpoints/CheckpointsLive.ts";
import { ConfigLive } from "./Config/ConfigLive.ts";
import { DeliveryLive } from "./Delivery/DeliveryLive.ts";
import { DropsLive } from "./Drops/DropsLive.ts";
import { GitLive } from "./Git/GitLive.ts";
import { GitHubLive } from "./GitHub/GitHubLive.ts";
import { HistoryLive } from "./History/HistoryLive.ts";
import { HooksLive } from "./Hooks/HooksLive.ts";
import { JobsLive } from "./Jobs/JobsLive.ts";
import { KeychainLive } from "./Keychain/KeychainLive.ts";
import { LinearLive } from "./Linear/LinearLive.ts";
import { LoadLive } from "./Load/LoadLive.ts";
import { LoopFilesLive } from "./LoopFiles/LoopFilesLive.ts";
import { LoopRunsLive } from "./LoopRuns/LoopRunsLive.ts";
import { MapPicturesLive } from "./MapPictures/MapPicturesLive.ts";
import { MapWatcherLive } from "./MapWatcher/MapWatcherLive.ts";
import { MirrorsLive } from "./Mirrors/MirrorsLive.ts";
import { NotesLive } from "./Notes/NotesLive.ts";
import { NotifierLive } from "./Notifier/NotifierLive.ts";
import { OrchestratorLive } from "./Orchestrator/OrchestratorLive.ts";
import { PanelLive } from "./Panel/PanelLive.ts";
import { PanesLive } from "./Panes/PanesLive.ts";
import { PermissionsLive } from "./Permissions/PermissionsLive.ts";
import { PortsLive } from "./Ports/PortsLive.ts";
import { ProcessesLive } from "./Processes/ProcessesLive.ts";
import { ProjectsLive } from "./Projects/ProjectsLive.ts";
import { PtyLive } from "./Pty/PtyLive.ts";
import { RecorderLive } from "./Recorder/RecorderLive.ts";
import { RemotesLive } from "./Remotes/RemotesLive.ts";
import { ReviewLive } from "./Review/ReviewLive.ts";
import { SessionsLive } from "./Sessions/SessionsLive.ts";
import { SkillsLive } from "./Skills/SkillsLive.ts";
import { StoreLive } from "./Store/StoreLive.ts";
import { SurroundingsLive } from "./Surroundings/SurroundingsLive.ts";
import { TerminalsLive } from "./Terminals/TerminalsLive.ts";
import { TodoCheckLive } from "./TodoCheck/TodoCheckLive.ts";
import { TrackersLive } from "./Trackers/TrackersLive.ts";
import { TranscriptsLive } from "./Transcripts/TranscriptsLive.ts";
import { UsageLive } from "./Usage/UsageLive.ts";
import { WindowsLive } from "./Windows/WindowsLive.ts";
import { WorkspacesLive } from "./Workspaces/WorkspacesLive.ts";

/** Every layer of the host, by its service. The harness swaps some of them for fakes. */
export const liveLayers = {
  Activity: ActivityLive,
  AgentCatalog: AgentCatalogLive,
  AgentRunner: AgentRunnerLive,
  Attachments: AttachmentsLive,
  Attention: AttentionLive,
  Backlog: BacklogLive,
  Bridge: BridgeLive,
  Chat: ChatLive,
  Checkpoints: CheckpointsLive,
  Config: ConfigLive,
  Delivery: DeliveryLive,
  Devices: DevicesLive,
  Drops: DropsLive,
  History: HistoryLive,
  Git: GitLive,
  GitHub: GitHubLive,
  Hooks: HooksLive,
  Jobs: JobsLive,
  Keychain: KeychainLive,
  Linear: LinearLive,
  Load: LoadLive,
  LoopFiles: LoopFilesLive,
  LoopRuns: LoopRunsLive,
  MapPictures: MapPicturesLive,
  MapWatcher: MapWatcherLive,
  Mirrors: MirrorsLive,
  Notes: NotesLive,
  Notifier: NotifierLive,
  Orchestrator: OrchestratorLive,
  Panel: PanelLive,
  Panes: PanesLive,
  Permissions: PermissionsLive,
  Ports: PortsLive,
  Processes: ProcessesLive,
  Projects: ProjectsLive,
  Pty: PtyLive,
  Recorder: RecorderLive,
  Remotes: RemotesLive,
  Review: ReviewLive,
  Sessions: SessionsLive,
  Skills: SkillsLive,
  Store: StoreLive,
  Surroundings: SurroundingsLive,
  Terminals: TerminalsLive,
  TodoCheck: TodoCheckLive,
  Trackers: TrackersLive,
  Transcripts: TranscriptsLive,
  TurnEnds: TurnEndsLive,
  Usage: UsageLive,
  Windows: WindowsLive,
  Workspaces: WorkspacesLive,
};

/** Each row may use the rows below it, and is shut down before them. It needs only `Home`. */
export function hostLayer(layers: typeof liveLayers = liveLayers) {
  return Layer.mergeAll(
    layers.Attention,
    layers.Backlog,
    layers.Chat,
    layers.TurnEnds,
    layers.Hooks,
    layers.MapPictures,
    layers.MapWatcher,
    layers.Orchestrator,
    layers.Permissions,
    layers.Recorder,
    layers.Review,
    layers.TodoCheck,
    layers.Surroundings,
  ).pipe(
    Layer.provideMerge(layers.Workspaces),
    Layer.provideMerge(layers.Terminals),
    Layer.provideMerge([layers.Jobs, layers.Remotes]),
    Layer.provideMerge([layers.Panel, layers.Usage]),
    Layer.provideMerge(layers.Delivery),
    Layer.provideMerge(layers.Checkpoints),
    Layer.provideMerge([layers.AgentRunner, layers.Panes, layers.Sessions, layers.Trackers]),
    Layer.provideMerge([
      layers.Git,
      layers.GitHub,
      layers.Linear,
      layers.Load,
      layers.LoopFiles,
      layers.LoopRuns,
      layers.Ports,
      layers.Projects,
    ]),
    Layer.provideMerge([
      layers.AgentCatalog,
      layers.Attachments,
      layers.Keychain,
      layers.Notes,
      layers.Notifier,
      layers.Pty,
      layers.Windows,
    ]),
    Layer.provideMerge([
      layers.Drops,
      layers.History,
      layers.Mirrors,
      layers.Processes,
      layers.Skills,
      layers.Transcripts,
    ]),
    Layer.provideMerge([layers.Activity, layers.Bridge]),
    Layer.provideMerge(layers.Devices),
    Layer.provideMerge(layers.Config),
    Layer.provideMerge([layers.Store, NodeFileSystem.layer, NodePath.layer]),
  );
}
