/**
 * Everything that reaches into node-pty's private parts, on Linux and macOS. The version is pinned,
 * and the contract tests cover each of these.
 */

import { readSync, writeSync } from "node:fs";
import type { Socket } from "node:net";
import type { IPty } from "node-pty";

interface UnixTerminal {
  readonly fd: number;
  readonly _socket: Socket & { readonly _readableState: { decoder: unknown; encoding: unknown } };
}

/** More than any system buffers. A job left behind could otherwise keep the last read going for ever. */
const MOST_UNREAD_BYTES = 1024 * 1024;

function internals(terminal: IPty): UnixTerminal {
  return terminal as unknown as UnixTerminal;
}

/**
 * Asked for raw bytes, node-pty also leaves the terminal's IUTF8 flag off, and Backspace then erases
 * part of a character at a `read` prompt. So it is asked for UTF-8, and its decoder is taken away.
 */
export function deliverRawBytes(terminal: IPty): void {
  const state = internals(terminal)._socket._readableState;
  state.decoder = null;
  state.encoding = null;
}

/**
 * node-pty closes the terminal 200 ms after the program's exit, read or not, which a busy event loop
 * can outlast. This reads the rest first.
 */
export function drainBeforeClosing(
  terminal: IPty,
  onOutput: (bytes: Uint8Array) => void,
  onClosing: () => void,
): void {
  const { fd, _socket: socket } = internals(terminal);
  const destroy = socket.destroy.bind(socket);

  socket.destroy = (error) => {
    socket.destroy = destroy;
    onClosing();
    while (socket.readableLength > 0 && socket.read() !== null) {
      // Each read hands a chunk to the data listener.
    }
    readRest(fd, onOutput);
    return destroy(error);
  };
}

function readRest(descriptor: number, onOutput: (bytes: Uint8Array) => void): void {
  for (let total = 0; total < MOST_UNREAD_BYTES; ) {
    const chunk = Buffer.allocUnsafeSlow(16 * 1024);
    const length = readOrNothing(descriptor, chunk);
    if (length === 0) {
      return;
    }
    total += length;
    onOutput(chunk.subarray(0, length));
  }
}

/** An empty terminal answers EAGAIN, or EIO once its other side has closed. */
function readOrNothing(descriptor: number, chunk: Buffer): number {
  try {
    return readSync(descriptor, chunk);
  } catch {
    return 0;
  }
}

/** The descriptor does not block: a full terminal takes nothing. */
export function writeSome(terminal: IPty, bytes: Uint8Array): number {
  try {
    return writeSync(internals(terminal).fd, bytes);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EAGAIN") {
      return 0;
    }
    throw error;
  }
}

export function closeTerminal(terminal: IPty): void {
  internals(terminal)._socket.destroy();
}
