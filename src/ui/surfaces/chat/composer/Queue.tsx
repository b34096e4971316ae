import { Clock, Pencil, X } from "lucide-preact";
import type { Queued } from "../../../../domain/chat/state.ts";
import { Button } from "../../../kit/Button.tsx";
import { countWords } from "../../../kit/words.ts";
import { callHost, describeFailure } from "../../../state/commands.ts";
import { showToast } from "../../../state/toasts.ts";
import { t } from "../../../state/translate.ts";
import type { ChatModel } from "../ChatModel.ts";
import { ICON } from "../timeline/pieces.tsx";

const SHOWN_CHARACTERS = 300;

async function unqueue(chat: ChatModel, { id }: Queued) {
  chat.focusComposer();
  try {
    return await callHost("chat unqueue", { session: chat.session, message: id });
  } catch (failure) {
    showToast({ tone: "error", message: describeFailure(failure) });
    return null;
  }
}

export async function takeBack(chat: ChatModel, queued: Queued): Promise<void> {
  const message = await unqueue(chat, queued);
  if (message !== null) {
    chat.composer.putBack(message);
  }
}

async function drop(chat: ChatModel, queued: Queued): Promise<void> {
  const message = await unqueue(chat, queued);
  if (message !== null) {
    const action = { label: t("Put it in the composer"), run: () => chat.composer.putBack(message) };
    showToast({ tone: "info", message: t("The message is out of the queue."), action });
  }
}

/** The messages that wait for the turn to end. */
export function Queue({ chat }: { readonly chat: ChatModel }) {
  const { queue = [], isQueueHeld = false, error = null } = chat.state.value ?? {};
  if (queue.length === 0) {
    return null;
  }

  return (
    <section class="chat-queue" aria-label={t("Queue")}>
      {isQueueHeld && (
        <div class="chat-queue-held">
          <span class="truncate">
            {error === null
              ? t("The queue is held until you send something, or let it go on.")
              : t("The queue is held until you retry, or send something.")}
          </span>
          {error === null && (
            <Button label={t("Go on")} command="chat retry" input={{ session: chat.session }} />
          )}
        </div>
      )}
      <ul>
        {queue.map((queued) => (
          <li key={queued.id}>
            <Clock {...ICON} />
            <span class="truncate">{queued.text.slice(0, SHOWN_CHARACTERS)}</span>
            {queued.images.length > 0 && (
              <small>{countWords(queued.images.length, "1 image", "{count} images")}</small>
            )}
            <small>{queued.from === "brief" ? t("queued brief") : t("queued")}</small>
            <Button
              label={t("Edit the queued message")}
              icon={Pencil}
              onClick={() => takeBack(chat, queued)}
            />
            <Button label={t("Remove the queued message")} icon={X} onClick={() => drop(chat, queued)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
