import { routes, socketProtocols } from "../../domain/host/routes.ts";
import {
  decodeHostFrame,
  encodeFrame,
  type HostFrame,
  type ViewerFrame,
} from "../../domain/terminal/frames.ts";
import type { Size } from "../../domain/terminal/screen.ts";
import { redialDelay, socketAddress } from "./redial.ts";

/** A long paste goes in pieces, so that acknowledgements and other panes' keys pass between them. */
const INPUT_FRAME_BYTES = 64 * 1024;

/** The echo of a key is not worth a message of its own, so small counts are added up for a while. */
const SMALL_COUNT = 128;
const SMALL_COUNT_MILLISECONDS = 100;

/** Call `acknowledge` with the frame's byte count once it has been parsed. */
export type FrameListener = (frame: HostFrame, acknowledge: (count: number) => void) => void;

/** One pane's stream. It outlives a dropped connection, and then resumes with a snapshot. */
interface Channel {
  /** Dropped while there is no connection: keys that arrive late could answer the wrong question. */
  send(bytes: Uint8Array): void;
  fit(size: Size): void;
  setVisible(visible: boolean): void;
  close(): void;
}

export interface TerminalSocket {
  open(pane: string, size: Size, listener: FrameListener): Channel;
  /** Tries now, if it is waiting to try again. */
  hurry(): void;
  stop(): void;
}

interface ChannelState {
  readonly pane: string;
  readonly listener: FrameListener;
  size: Size;
  visible: boolean;
}

type Acknowledge = (channel: number, count: number) => void;

function addUpSmallCounts(acknowledge: Acknowledge): Acknowledge {
  const owed = new Map<number, number>();

  function settle(channel: number): void {
    const count = owed.get(channel);
    if (count !== undefined) {
      owed.delete(channel);
      acknowledge(channel, count);
    }
  }

  return (channel, count) => {
    const before = owed.get(channel);
    const total = (before ?? 0) + count;
    owed.set(channel, total);
    if (total > SMALL_COUNT) {
      settle(channel);
    } else if (before === undefined) {
      setTimeout(() => settle(channel), SMALL_COUNT_MILLISECONDS);
    }
  };
}

export function connectTerminals(token: string, onConnected: (connected: boolean) => void): TerminalSocket {
  const channels = new Map<number, ChannelState>();
  let lastChannel = 0;
  let failures = 0;
  let redial: ReturnType<typeof setTimeout> | undefined;
  let socket = dial();

  function dial(): WebSocket {
    const dialled = new WebSocket(socketAddress(routes.terminal), socketProtocols(token));
    // On the socket that brought the bytes: a later connection never sent them.
    const acknowledge = addUpSmallCounts((channel, count) => send({ kind: "ack", channel, count }, dialled));
    dialled.binaryType = "arraybuffer";
    dialled.onopen = () => {
      failures = 0;
      channels.forEach(attach);
      onConnected(true);
    };
    dialled.onmessage = (message: MessageEvent<ArrayBuffer>) => {
      const frame = decodeHostFrame(new Uint8Array(message.data));
      const { channel } = frame;
      channels.get(channel)?.listener(frame, (count) => acknowledge(channel, count));
    };
    dialled.onclose = () => {
      onConnected(false);
      redial = setTimeout(hurry, redialDelay(failures++));
    };
    return dialled;
  }

  function hurry(): void {
    if (socket.readyState === WebSocket.CLOSED) {
      clearTimeout(redial);
      socket = dial();
    }
  }

  function stop(): void {
    clearTimeout(redial);
    socket.onclose = null;
    socket.close();
  }

  function send(frame: ViewerFrame, through = socket): void {
    if (through.readyState === WebSocket.OPEN) {
      through.send(encodeFrame(frame));
    }
  }

  function attach(state: ChannelState, channel: number): void {
    send({ kind: "attach", channel, pane: state.pane, size: state.size });
    if (!state.visible) {
      send({ kind: "visible", channel, visible: false });
    }
  }

  function open(pane: string, firstSize: Size, listener: FrameListener): Channel {
    const channel = ++lastChannel;
    const state: ChannelState = { pane, listener, size: firstSize, visible: true };
    channels.set(channel, state);
    attach(state, channel);

    return {
      send(bytes) {
        for (let start = 0; start < bytes.length; start += INPUT_FRAME_BYTES) {
          send({ kind: "input", channel, bytes: bytes.subarray(start, start + INPUT_FRAME_BYTES) });
        }
      },
      fit(size) {
        if (size.columns !== state.size.columns || size.rows !== state.size.rows) {
          state.size = size;
          send({ kind: "fit", channel, size });
        }
      },
      setVisible(visible) {
        if (visible !== state.visible) {
          state.visible = visible;
          send({ kind: "visible", channel, visible });
        }
      },
      close() {
        channels.delete(channel);
        send({ kind: "detach", channel });
      },
    };
  }

  return { open, hurry, stop };
}
