import type { SessionId } from "../../../domain/session/session.ts";
import { Lazy } from "../../kit/Lazy.tsx";
import { loadMarkdown } from "../../kit/Markdown.tsx";

const loadView = async () => (await Promise.all([import("./ChatView.tsx"), loadMarkdown()]))[0].ChatView;

/** Stands where a terminal session has its panes. Its code is fetched with the first chat. */
export function ChatSurface({
  session,
  isShown,
}: {
  readonly session: SessionId;
  readonly isShown: boolean;
}) {
  return (
    <div class="session-view" data-shown={isShown} inert={!isShown}>
      <Lazy load={loadView} props={{ session, isShown }} takesWords={isShown} />
    </div>
  );
}
