import { limits } from "../../src/domain/limits.ts";
import { BadReport } from "../../src/domain/remote/received.ts";
import { decodeHostFrame, type HostFrame, type ViewerFrame } from "../../src/domain/terminal/frames.ts";
import type { Size } from "../../src/domain/terminal/screen.ts";
import type { Link } from "./Link.ts";

/** An honest far end waits for acknowledgements long before this. */
const MOST_UNACKNOWLEDGED_BYTES = 64 * 1024 * 1024;

/** One window's view of one remote pane. It outlives a link, and then resumes with a snapshot. */
export interface Route {
  /** As the far end knows it. */
  readonly pane: string;
  /** The window's own number for it. */
  readonly channel: number;
  readonly send: (frame: HostFrame) => void;
  size: Size;
  visible: boolean;
}

interface Seat {
  readonly route: Route;
  readonly number: number;
  unacknowledged: number;
  /** What the window has yet to acknowledge of earlier links, which this one never sent. */
  inherited: number;
}

function checked({ columns, rows }: Size): Size {
  const isWithin = (count: number, most: number) => Number.isInteger(count) && count >= 1 && count <= most;
  if (!isWithin(columns, limits.columns) || !isWithin(rows, limits.rows)) {
    throw new BadReport("a terminal of an impossible size");
  }
  return { columns, rows };
}

/** It is built anew, with only the fields that a window expects. */
function forWindow(frame: HostFrame, channel: number): HostFrame | undefined {
  switch (frame.kind) {
    case "output":
      return { kind: "output", channel, bytes: frame.bytes };
    case "size":
      return { kind: "size", channel, size: checked(frame.size) };
    case "snapshot":
      return {
        kind: "snapshot",
        channel,
        size: checked(frame.size),
        firstLine: Number.isSafeInteger(frame.firstLine) ? frame.firstLine : 0,
        startsInsideLine: frame.startsInsideLine === true,
        complete: frame.complete === true,
        bytes: frame.bytes,
      };
    case "gone":
      return { kind: "gone", channel };
    default:
      return undefined;
  }
}

/** Every window's terminals on one machine. Acknowledgements pass through, so a flood is skipped at its source. */
export class Channels {
  readonly #seats = new Map<Route, Seat>();
  readonly #byNumber = new Map<number, Seat>();
  #lastNumber = 0;
  #link: Link | undefined;

  setLink(link: Link | undefined): void {
    if (link === this.#link) {
      return;
    }
    this.#link = link;
    for (const seat of this.#seats.values()) {
      seat.inherited += seat.unacknowledged;
      seat.unacknowledged = 0;
      this.#attach(seat);
    }
  }

  open(route: Route): void {
    const seat = { route, number: ++this.#lastNumber, unacknowledged: 0, inherited: 0 };
    this.#seats.set(route, seat);
    this.#byNumber.set(seat.number, seat);
    this.#attach(seat);
  }

  /** With no link, input is dropped: keys that arrive late could answer the wrong question. */
  fromWindow(route: Route, frame: ViewerFrame): void {
    const seat = this.#seats.get(route);
    if (seat === undefined) {
      return;
    }

    if (frame.kind === "ack") {
      const stale = Math.min(frame.count, seat.inherited);
      seat.inherited -= stale;
      seat.unacknowledged -= frame.count - stale;
      this.#link?.sendFrame({ kind: "ack", channel: seat.number, count: frame.count - stale });
      return;
    }
    if (frame.kind === "fit") {
      route.size = frame.size;
    } else if (frame.kind === "visible") {
      route.visible = frame.visible;
    } else if (frame.kind === "detach") {
      this.#seats.delete(route);
      this.#byNumber.delete(seat.number);
    }
    this.#link?.sendFrame({ ...frame, channel: seat.number });
  }

  /** It throws on a frame that is not one. */
  fromMachine(encoded: Uint8Array): void {
    const received = decodeHostFrame(encoded);
    const seat = this.#byNumber.get(received.channel);
    const frame = seat && forWindow(received, seat.route.channel);
    if (seat === undefined || frame === undefined) {
      return;
    }

    seat.unacknowledged += "bytes" in frame ? frame.bytes.length : 0;
    if (seat.unacknowledged + seat.inherited > MOST_UNACKNOWLEDGED_BYTES) {
      throw new BadReport("more output than the window had asked for");
    }
    seat.route.send(frame);
  }

  #attach({ route: { pane, size, visible }, number: channel }: Seat): void {
    this.#link?.sendFrame({ kind: "attach", channel, pane, size });
    if (!visible) {
      this.#link?.sendFrame({ kind: "visible", channel, visible });
    }
  }
}
