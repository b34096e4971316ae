import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { DesktopNotification } from "../src/domain/window/desktopShell.ts";

/** The system's own notifications, for when no window can show one. */
export class Notifier extends Context.Service<
  Notifier,
  {
    /** It lasts as long as the notification does. "shown" means that this system cannot tell of a click. */
    show(notification: DesktopNotification): Effect.Effect<"clicked" | "dismissed" | "shown" | "unavailable">;
    readonly openWindow: Effect.Effect<void>;
  }
>()("ember/Notifier") {}
