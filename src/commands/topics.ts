import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import { Backlog } from "../../services/Backlog.ts";
import { Config } from "../../services/Config.ts";
import { Delivery } from "../../services/Delivery.ts";
import { Devices } from "../../services/Devices.ts";
import { MapWatcher } from "../../services/MapWatcher.ts";
import { Notes } from "../../services/Notes.ts";
import { Panel } from "../../services/Panel.ts";
import { Panes } from "../../services/Panes.ts";
import { Permissions } from "../../services/Permissions.ts";
import { Remotes } from "../../services/Remotes.ts";
import { Review } from "../../services/Review.ts";
import { Sessions } from "../../services/Sessions.ts";
import { Surroundings } from "../../services/Surroundings.ts";
import { TodoCheck } from "../../services/TodoCheck.ts";
import { Usage } from "../../services/Usage.ts";
import { Windows } from "../../services/Windows.ts";
import { Workspaces } from "../../services/Workspaces.ts";
import { backlogNews } from "../domain/board/backlog.ts";
import type { Topic, TopicEvent } from "../domain/host/api.ts";
import { TODO_ARCHIVE_FILE, TODO_FILE } from "../domain/notes/folder.ts";
import { surroundingNews } from "../domain/project/surroundingNews.ts";
import { isRemoteId } from "../domain/remote/ids.ts";
import { withRemoteUsage } from "../domain/remote/usage.ts";
import { cardNews } from "../domain/session/cardNews.ts";
import { newsSince } from "../domain/usage/usage.ts";
import { chatNews } from "./chat/turns.ts";
import { conversationNews } from "./orchestrator.ts";
import { activityNews, glimpseNews } from "./overview/topics.ts";
import { checkoutNews, runningLoops } from "./prd/page.ts";

/** What a window can watch. To add a topic, add it to `Topic` and `TopicEvent`, then here. */
export const watchTopic = Effect.fnUntraced(function* (subject: Topic) {
  switch (subject.topic) {
    case "sessions":
      return Stream.map(
        Stream.zipWithPrevious((yield* Sessions).changes),
        ([earlier, now]): TopicEvent => ({
          topic: "sessions",
          news: cardNews(Option.getOrUndefined(earlier), now),
        }),
      );
    case "config":
      return Stream.map((yield* Config).changes, (config): TopicEvent => ({ topic: "config", config }));
    case "briefs":
      return Stream.map(
        (yield* Delivery).outstanding,
        (receipts): TopicEvent => ({ topic: "briefs", receipts }),
      );
    case "panels":
      return Stream.map((yield* Panel).changes, (panels): TopicEvent => ({ topic: "panels", panels }));
    case "approvals":
      return Stream.map(
        (yield* Permissions).approvals,
        (approvals): TopicEvent => ({ topic: "approvals", approvals }),
      );
    case "orchestrator":
      return Stream.map(yield* conversationNews, (news): TopicEvent => ({ topic: "orchestrator", news }));
    case "blocks":
      return Stream.map(
        (yield* Remotes).withBlockNews((yield* Panes).blockNews),
        (news): TopicEvent => ({ topic: "blocks", news }),
      );
    case "surroundings":
      return Stream.map(
        Stream.zipWithPrevious((yield* Surroundings).changes),
        ([earlier, now]): TopicEvent => ({
          topic: "surroundings",
          news: surroundingNews(Option.getOrUndefined(earlier), now),
        }),
      );
    case "workspaces":
      return Stream.map(
        (yield* Workspaces).changes,
        (workspaces): TopicEvent => ({ topic: "workspaces", workspaces }),
      );
    case "usage":
      return Stream.map(
        Stream.zipWithPrevious(
          Stream.zipLatestWith((yield* Usage).changes, (yield* Remotes).usage, withRemoteUsage),
        ),
        ([earlier, now]): TopicEvent => ({ topic: "usage", news: newsSince(Option.getOrNull(earlier), now) }),
      );
    case "machines":
      return Stream.map(
        (yield* Remotes).changes,
        (machines): TopicEvent => ({ topic: "machines", machines }),
      );
    case "devices":
      return Stream.map((yield* Devices).changes, (list): TopicEvent => ({ topic: "devices", list }));
    case "device":
      return Stream.empty;
    case "maps":
      return Stream.map((yield* MapWatcher).changes, (maps): TopicEvent => ({ topic: "maps", maps }));
    case "map":
      return Stream.map(
        (yield* MapWatcher).news(subject.map),
        (news): TopicEvent => ({ topic: "map", map: subject.map, news }),
      );
    case "glimpses":
      return Stream.map(yield* glimpseNews, (news): TopicEvent => ({ topic: "glimpses", news }));
    case "activity":
      return Stream.map(yield* activityNews, (news): TopicEvent => ({ topic: "activity", news }));
    case "todo":
      return Stream.map((yield* Notes).watch([TODO_FILE, TODO_ARCHIVE_FILE]), (): TopicEvent => subject);
    case "todoCheck":
      return Stream.map((yield* TodoCheck).changes, (check): TopicEvent => ({ topic: "todoCheck", check }));
    case "notes":
      return Stream.map((yield* Notes).news, (news): TopicEvent => ({ topic: "notes", news }));
    case "backlog":
      return Stream.map(
        Stream.zipWithPrevious((yield* Backlog).changes),
        ([earlier, now]): TopicEvent => ({
          topic: "backlog",
          news: backlogNews(Option.getOrUndefined(earlier), now),
        }),
      );
    case "loop":
      return Stream.map(yield* checkoutNews(subject.folder), (news): TopicEvent => ({ ...subject, news }));
    case "loops":
      return Stream.map(yield* runningLoops, (loops): TopicEvent => ({ topic: "loops", loops }));
    case "review":
      return Stream.map((yield* Review).news(subject), (news): TopicEvent => ({ topic: "review", news }));
    case "chat":
      return Stream.map(
        isRemoteId(subject.session)
          ? (yield* Remotes).chatNews(subject.session)
          : yield* chatNews(subject.session),
        (news): TopicEvent => ({ topic: "chat", session: subject.session, news }),
      );
    case "window":
      return Stream.map(
        (yield* Windows).open(subject.window),
        (event): TopicEvent => ({ topic: "window", event }),
      );
  }
}, Stream.unwrap);
