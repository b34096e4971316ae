import * as Rpc from "effect/rpc/Rpc";
import * as RpcGroup from "effect/rpc/RpcGroup";
import * as Schema from "effect/Schema";
import { ActivityNews } from "../activity/feed.ts";
import { BlockNews } from "../blocks/block.ts";
import { BacklogNews } from "../board/backlog.ts";
import { ChatNews } from "../chat/state.ts";
import { CommandError } from "../commands/CommandError.ts";
import { ConfigState } from "../config/settings.ts";
import { Receipt } from "../delivery/receipt.ts";
import { DeviceList } from "../device/device.ts";
import { DeviceGreeting } from "../device/greeting.ts";
import { LoopNews, RunningLoop } from "../loop/view/news.ts";
import { MapNews, MapSummary } from "../map/status.ts";
import { NotesNews } from "../notes/note.ts";
import { ConversationNews } from "../orchestrator/conversation.ts";
import { GlimpseNews } from "../overview/glimpse.ts";
import { ServedPanel } from "../panel/panel.ts";
import { Approval } from "../permission/approval.ts";
import { SurroundingNews } from "../project/surroundingNews.ts";
import { Machine } from "../remote/machine.ts";
import { checkoutFields } from "../review/fields.ts";
import { ReviewNews } from "../review/state.ts";
import { CardNews } from "../session/cardNews.ts";
import { SessionId } from "../session/session.ts";
import { CheckState } from "../todo/check/report.ts";
import { UsageNews } from "../usage/usage.ts";
import { WindowEvent } from "../window/window.ts";
import { Workspace } from "../workspace/workspace.ts";

export const Topic = Schema.Union([
  Schema.Struct({ topic: Schema.Literal("sessions") }),
  Schema.Struct({ topic: Schema.Literal("config") }),
  /** The briefs that are queued, or that were never delivered. */
  Schema.Struct({ topic: Schema.Literal("briefs") }),
  Schema.Struct({ topic: Schema.Literal("blocks") }),
  Schema.Struct({ topic: Schema.Literal("panels") }),
  Schema.Struct({ topic: Schema.Literal("approvals") }),
  /** After the first, each event has only the turns that have changed. */
  Schema.Struct({ topic: Schema.Literal("orchestrator") }),
  /** Each session's checkout, dev servers and port conflict. */
  Schema.Struct({ topic: Schema.Literal("surroundings") }),
  Schema.Struct({ topic: Schema.Literal("workspaces") }),
  Schema.Struct({ topic: Schema.Literal("usage") }),
  Schema.Struct({ topic: Schema.Literal("machines") }),
  Schema.Struct({ topic: Schema.Literal("devices") }),
  /** A paired device's own. It tells a window nothing. */
  Schema.Struct({ topic: Schema.Literal("device") }),
  Schema.Struct({ topic: Schema.Literal("maps") }),
  /** One map, by its id. Sessions outside Ember are looked for while it is watched. */
  Schema.Struct({ topic: Schema.Literal("map"), map: Schema.String }),
  /** These two are for Overview, and send only what is new after their first event. */
  Schema.Struct({ topic: Schema.Literal("glimpses") }),
  Schema.Struct({ topic: Schema.Literal("activity") }),
  /** Only a notice that the list or its archive may have changed. */
  Schema.Struct({ topic: Schema.Literal("todo") }),
  Schema.Struct({ topic: Schema.Literal("todoCheck") }),
  /** The latest notes, told again whenever any note may have changed. */
  Schema.Struct({ topic: Schema.Literal("notes") }),
  /** One workspace or session. Its files and its pull request are looked at while it is watched. */
  Schema.Struct({ topic: Schema.Literal("review"), ...checkoutFields }),
  /** The loop of the checkout that holds a folder. Its files are polled while this is watched. */
  Schema.Struct({ topic: Schema.Literal("loop"), folder: Schema.String }),
  /** The loops that run now, in any checkout. */
  Schema.Struct({ topic: Schema.Literal("loops") }),
  /** The trackers are polled while this is watched. An event has the issues only if they have changed. */
  Schema.Struct({ topic: Schema.Literal("backlog") }),
  /** One chat. After the first, each event has only what has changed. */
  Schema.Struct({ topic: Schema.Literal("chat"), session: SessionId }),
  /** A window is open for as long as it watches this. */
  Schema.Struct({ topic: Schema.Literal("window"), window: Schema.String }),
]);
export type Topic = typeof Topic.Type;

/** All but `blocks`, `map`, `usage` and `window` send the whole present value, first at once and then on each change. */
export const TopicEvent = Schema.Union([
  Schema.Struct({ topic: Schema.Literal("sessions"), news: CardNews }),
  Schema.Struct({ topic: Schema.Literal("config"), config: ConfigState }),
  Schema.Struct({ topic: Schema.Literal("briefs"), receipts: Schema.Array(Receipt) }),
  Schema.Struct({ topic: Schema.Literal("blocks"), news: BlockNews }),
  Schema.Struct({ topic: Schema.Literal("panels"), panels: Schema.Array(ServedPanel) }),
  Schema.Struct({ topic: Schema.Literal("approvals"), approvals: Schema.Array(Approval) }),
  Schema.Struct({ topic: Schema.Literal("orchestrator"), news: ConversationNews }),
  Schema.Struct({ topic: Schema.Literal("surroundings"), news: SurroundingNews }),
  Schema.Struct({ topic: Schema.Literal("workspaces"), workspaces: Schema.Array(Workspace) }),
  Schema.Struct({ topic: Schema.Literal("usage"), news: UsageNews }),
  Schema.Struct({ topic: Schema.Literal("machines"), machines: Schema.Array(Machine) }),
  Schema.Struct({ topic: Schema.Literal("devices"), list: DeviceList }),
  Schema.Struct({ topic: Schema.Literal("device"), greeting: DeviceGreeting }),
  Schema.Struct({ topic: Schema.Literal("maps"), maps: Schema.Array(MapSummary) }),
  Schema.Struct({ topic: Schema.Literal("map"), map: Schema.String, news: MapNews }),
  Schema.Struct({ topic: Schema.Literal("glimpses"), news: GlimpseNews }),
  Schema.Struct({ topic: Schema.Literal("activity"), news: ActivityNews }),
  Schema.Struct({ topic: Schema.Literal("todo") }),
  Schema.Struct({ topic: Schema.Literal("todoCheck"), check: CheckState }),
  Schema.Struct({ topic: Schema.Literal("notes"), news: NotesNews }),
  Schema.Struct({ topic: Schema.Literal("review"), news: ReviewNews }),
  Schema.Struct({ topic: Schema.Literal("loop"), folder: Schema.String, news: LoopNews }),
  Schema.Struct({ topic: Schema.Literal("loops"), loops: Schema.Array(RunningLoop) }),
  Schema.Struct({ topic: Schema.Literal("backlog"), news: BacklogNews }),
  Schema.Struct({ topic: Schema.Literal("chat"), session: SessionId, news: ChatNews }),
  Schema.Struct({ topic: Schema.Literal("window"), event: WindowEvent }),
]);
export type TopicEvent = typeof TopicEvent.Type;

export const CommandResult = Schema.Struct({ value: Schema.Json, text: Schema.String });
export type CommandResult = typeof CommandResult.Type;

/** The window's control traffic, as JSON over the WebSocket at `routes.control`. */
export const ControlApi = RpcGroup.make(
  Rpc.make("Run", {
    payload: {
      command: Schema.String,
      input: Schema.Json,
      /** The session that the window shows, which a command's `session` defaults to. */
      session: Schema.NullOr(SessionId),
    },
    success: CommandResult,
    error: CommandError,
  }),
  Rpc.make("Watch", { payload: { subject: Topic }, success: TopicEvent, error: CommandError, stream: true }),
);
