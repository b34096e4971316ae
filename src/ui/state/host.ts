/** What the window knows of the host. `connect.ts` writes these, and everything else reads them. */
import { signal } from "@preact/signals";
import type { Control } from "../../client/window/control.ts";
import type { TerminalSocket } from "../../client/window/terminalSocket.ts";
import type { Lockout } from "../../client/window/token.ts";
import type { StoreTrouble } from "../../domain/host/storeTrouble.ts";
import type { WindowEvent } from "../../domain/window/window.ts";

export type Welcome = Extract<WindowEvent, { kind: "welcome" }>;

export const windowId = crypto.randomUUID();

/** A phone has no terminals. */
export const sockets = signal<{ control: Control; terminals?: TerminalSocket } | null>(null);
export const lockout = signal<Lockout | null>(null);

/** The latest greeting. It stays while the connection is down. */
export const welcome = signal<Welcome | null>(null);
export const isControlUp = signal(false);
export const areTerminalsUp = signal(false);

/** The greeting, the settings and the cards have each arrived once. */
export const isLoaded = signal(false);

/** The version of a newer Ember that is installed and waits for a restart. */
export const offeredUpdate = signal<string | null>(null);

export const storeTrouble = signal<StoreTrouble | null>(null);
