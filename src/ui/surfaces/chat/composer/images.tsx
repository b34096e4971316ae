import { type Signal, signal } from "@preact/signals";
import * as Base64 from "effect/encoding/Base64";
import { ImageOff, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { imageType } from "../../../../domain/chat/image.ts";
import { describeBytes, limits } from "../../../../domain/limits.ts";
import { Button } from "../../../kit/Button.tsx";
import { Dialog } from "../../../kit/Dialog.tsx";
import { callHost, describeFailure } from "../../../state/commands.ts";
import { showToast } from "../../../state/toasts.ts";
import { t } from "../../../state/translate.ts";
import type { ChatModel } from "../ChatModel.ts";

/** Each may be megabytes, so only the latest are held. */
const HELD_IMAGES = 40;

/** A `data:` address; null while it loads, and empty if it cannot be had. */
const addresses = new Map<string, Signal<string | null>>();

function addressOf({ session }: ChatModel, image: string): string | null {
  const key = `${session} ${image}`;
  const known = addresses.get(key);
  if (known !== undefined) {
    return known.value;
  }

  const address = signal<string | null>(null);
  addresses.set(key, address);
  if (addresses.size > HELD_IMAGES) {
    addresses.delete(addresses.keys().next().value as string);
  }
  callHost("chat image", { session, image }).then(
    ({ mediaType, data }) => {
      address.value = `data:${mediaType};base64,${data}`;
    },
    () => {
      address.value = "";
    },
  );
  return address.value;
}

async function attach(chat: ChatModel, file: File): Promise<void> {
  const { name } = file;
  if (!chat.state.peek()?.capabilities.images) {
    throw new Error(
      t("{agent} takes no images in a chat. Name the file with @.", { agent: chat.agentName.peek() }),
    );
  }
  if (imageType(new Uint8Array(await file.slice(0, 16).arrayBuffer())) === undefined) {
    throw new Error(t("{name} is not a PNG, JPEG, GIF or WebP. Name other files with @.", { name }));
  }
  if (file.size > limits.chatImageBytes) {
    const limit = describeBytes(limits.chatImageBytes);
    throw new Error(t("{name} is over {limit}. Crop it or scale it down.", { name, limit }));
  }
  if (chat.composer.draft.peek().images.length >= limits.chatImages) {
    throw new Error(t("A message may have {count} images. Send these first.", { count: limits.chatImages }));
  }

  const data = Base64.encode(new Uint8Array(await file.arrayBuffer()));
  const { id } = await callHost("chat attach", { session: chat.session, data });
  chat.composer.change({ images: [...new Set([...chat.composer.draft.peek().images, id])] });
}

export async function attachImages(chat: ChatModel, files: ReadonlyArray<File>): Promise<void> {
  chat.uploads.value++;
  for (const file of files) {
    await attach(chat, file).catch((failure) =>
      showToast({ tone: "error", message: describeFailure(failure) }),
    );
  }
  chat.uploads.value--;
}

interface ThumbnailsProps {
  readonly chat: ChatModel;
  readonly images: ReadonlyArray<string>;
  onRemove?(image: string): void;
}

/** They have their size before they load, so no row moves when one comes. */
export function Thumbnails({ chat, images, onRemove }: ThumbnailsProps) {
  const [enlarged, setEnlarged] = useState<string | null>(null);
  if (images.length === 0) {
    return null;
  }

  return (
    <div class="chat-images">
      {images.map((image, index) => {
        const address = addressOf(chat, image);
        const number = index + 1;
        return (
          <span key={image} class="chat-image">
            <button
              type="button"
              aria-label={t("Enlarge image {number}", { number })}
              disabled={!address}
              onClick={() => setEnlarged(address)}
            >
              {address && <img src={address} alt="" />}
              {address === "" && <ImageOff size={16} aria-hidden="true" />}
            </button>
            {onRemove && (
              <Button
                label={t("Remove image {number}", { number })}
                icon={X}
                onClick={() => onRemove(image)}
              />
            )}
          </span>
        );
      })}
      {enlarged && (
        <Dialog title={t("Image")} bare class="chat-enlarged" onClose={() => setEnlarged(null)}>
          <img src={enlarged} alt={t("Image")} />
        </Dialog>
      )}
    </div>
  );
}
