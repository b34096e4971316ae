/**
 * Everything that reaches into node-pty's private parts, on Linux and macOS. The version is pinned,
 * and the contract tests cover each of these.
 */

import { readSync, writeSync } from "node:fs";
import type { Socket } from "node:net";
import tty from "node:tty";
import type { IPty } from "node-pty";
import { codeOf } from "../../src/domain/text/reasonOf.ts";

interface UnixTerminal {
  readonly fd: number;
  readonly _socket: Socket;
}

/** More than any system buffers. A job left behind could otherwise keep the last read going for ever. */
const MOST_UNREAD_BYTES = 1024 * 1024;

function internals(terminal: IPty): UnixTerminal {
  return terminal as unknown as UnixTerminal;
}

/** Every terminal is read into this, and what came is copied out at once. */
const readBuffer = Buffer.allocUnsafeSlow(64 * 1024);

/**
 * Opens a terminal whose output goes to `onOutput` as bytes, past node-pty's stream. That stream sets 64 kB
 * aside for each read of at most 4, and in a flood the garbage collector then costs more than the mirror.
 * node-pty takes no options for it, so Node's constructor is given them for the length of the call.
 * `onOutput` returns false to stop reading until the terminal is resumed.
 */
export function openWithRawOutput(open: () => IPty, onOutput: (bytes: Uint8Array) => boolean): IPty {
  const { ReadStream } = tty;
  const onread = {
    buffer: readBuffer,
    callback: (length: number) => onOutput(Buffer.from(readBuffer.subarray(0, length))),
  };

  tty.ReadStream = class extends ReadStream {
    constructor(descriptor: number) {
      super(descriptor, { onread });
    }
  };
  try {
    return open();
  } finally {
    tty.ReadStream = ReadStream;
  }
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
    if (codeOf(error) === "EAGAIN") {
      return 0;
    }
    throw error;
  }
}

export function closeTerminal(terminal: IPty): void {
  internals(terminal)._socket.destroy();
}
