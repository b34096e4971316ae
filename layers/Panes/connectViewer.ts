import type { Viewer } from "../../services/Bridge.ts";
import type { Emitter } from "../../src/domain/events/Emitter.ts";
import { limits } from "../../src/domain/limits.ts";
import { clamp } from "../../src/domain/number/clamp.ts";
import { PaneId } from "../../src/domain/session/session.ts";
import type { HostFrame, ViewerFrame } from "../../src/domain/terminal/frames.ts";
import { inputKind } from "../../src/domain/terminal/reports.ts";
import type { Size } from "../../src/domain/terminal/screen.ts";
import type { Seat } from "./Audience.ts";
import type { HostedPane } from "./HostedPane.ts";
import { ViewerChannel } from "./ViewerChannel.ts";

const SMALLEST: Size = { columns: 2, rows: 1 };

interface Attached {
  readonly pane: HostedPane;
  readonly seat: Seat;
  readonly stream: ViewerChannel;
  readonly subscriptions: ReadonlyArray<() => void>;
}

export interface ViewablePanes {
  find(id: PaneId): HostedPane | undefined;
  /** A window has room for a pane of this size. */
  noteFit(size: Size): void;
  /** Tells of each key that is typed in any window, by its pane. */
  readonly keys: Emitter<HostedPane>;
}

function withinLimits({ columns, rows }: Size): Size {
  return {
    columns: clamp(columns, SMALLEST.columns, limits.columns),
    rows: clamp(rows, SMALLEST.rows, limits.rows),
  };
}

function takeInput({ pane, seat, stream }: Attached, bytes: Uint8Array, keys: ViewablePanes["keys"]): void {
  const kind = inputKind(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1"));
  if (kind === "typing") {
    pane.audience.typed(seat);
    stream.noteInput();
    pane.typeInWindow(bytes);
    keys.emit(pane);
  } else {
    pane.report(bytes);
  }
}

/** The host's end of one window's terminal socket. */
export function connectViewer(panes: ViewablePanes, send: (frame: HostFrame) => void): Viewer {
  const channels = new Map<number, Attached>();

  function detach(channel: number): void {
    const attached = channels.get(channel);
    channels.delete(channel);
    for (const unsubscribe of attached?.subscriptions ?? []) {
      unsubscribe();
    }
    attached?.stream.close();
    attached?.pane.audience.leave(attached.seat);
  }

  function dismiss(channel: number): void {
    detach(channel);
    send({ kind: "gone", channel });
  }

  function fit({ pane, seat }: Pick<Attached, "pane" | "seat">, size: Size): void {
    seat.fit = withinLimits(size);
    panes.noteFit(seat.fit);
    pane.audience.update(seat);
  }

  function attach(channel: number, id: string, size: Size): void {
    detach(channel);
    const pane = panes.find(PaneId.make(id));
    if (pane === undefined || channels.size >= limits.panes) {
      dismiss(channel);
      return;
    }

    const seat: Seat = { fit: size, isVisible: true, dismiss: () => dismiss(channel) };
    fit({ pane, seat }, size);

    const stream = new ViewerChannel(channel, pane.channelSource, send);
    const subscriptions = [
      pane.onOutput((output) => stream.take(output)),
      panes.keys.listen((typedIn) => typedIn !== pane && stream.noteKeyElsewhere()),
    ];
    channels.set(channel, { pane, seat, stream, subscriptions });
    stream.start();
  }

  function receive(frame: ViewerFrame): void {
    if (frame.kind === "attach") {
      attach(frame.channel, frame.pane, frame.size);
      return;
    }

    const attached = channels.get(frame.channel);
    if (attached === undefined) {
      return;
    }
    switch (frame.kind) {
      case "input":
        takeInput(attached, frame.bytes, panes.keys);
        break;
      case "ack":
        attached.stream.acknowledge(frame.count);
        break;
      case "fit":
        fit(attached, frame.size);
        break;
      case "visible":
        attached.seat.isVisible = frame.visible;
        attached.pane.audience.update(attached.seat);
        attached.stream.setVisible(frame.visible);
        break;
      case "detach":
        detach(frame.channel);
        break;
    }
  }

  return {
    receive,
    close() {
      for (const channel of [...channels.keys()]) {
        detach(channel);
      }
    },
  };
}
