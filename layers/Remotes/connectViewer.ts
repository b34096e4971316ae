import type { Viewer } from "../../services/Bridge.ts";
import { limits } from "../../src/domain/limits.ts";
import { readRemoteId } from "../../src/domain/remote/ids.ts";
import type { HostFrame, ViewerFrame } from "../../src/domain/terminal/frames.ts";
import type { Channels, Route } from "./Channels.ts";

/** One window's terminal socket, split between this machine's panes and those of others. */
export function connectViewer(
  channelsOf: (machine: string) => Channels | undefined,
  send: (frame: HostFrame) => void,
  own: Viewer,
): Viewer {
  const remote = new Map<number, { readonly channels: Channels; readonly route: Route }>();

  function detach(channel: number): void {
    const attached = remote.get(channel);
    remote.delete(channel);
    attached?.channels.fromWindow(attached.route, { kind: "detach", channel });
  }

  function attach(frame: Extract<ViewerFrame, { kind: "attach" }>): void {
    const { channel, size } = frame;
    const pane = readRemoteId(frame.pane);
    const channels = pane && channelsOf(pane.machine);
    if (pane === undefined || channels === undefined || remote.size >= limits.panes) {
      own.receive(frame);
      return;
    }

    own.receive({ kind: "detach", channel });
    const route = { pane: pane.id, channel, send, size, visible: true };
    remote.set(channel, { channels, route });
    channels.open(route);
  }

  return {
    receive(frame) {
      if (frame.kind === "attach" || frame.kind === "detach") {
        detach(frame.channel);
      }
      const attached = remote.get(frame.channel);
      if (frame.kind === "attach") {
        attach(frame);
      } else if (attached === undefined) {
        own.receive(frame);
      } else {
        attached.channels.fromWindow(attached.route, frame);
      }
    },
    close() {
      for (const channel of [...remote.keys()]) {
        detach(channel);
      }
      own.close();
    },
  };
}
