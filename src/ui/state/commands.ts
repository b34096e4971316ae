import { signal } from "@preact/signals";
import type * as Schema from "effect/Schema";
import { Disconnected, Unanswered } from "../../client/window/control.ts";
import {
  type CommandInput,
  type CommandName,
  type CommandOutput,
  findCommand,
} from "../../domain/commands/table.ts";
import { reasonOf } from "../../domain/text/reasonOf.ts";
import { sockets } from "./host.ts";
import { activeSessionId } from "./sessions.ts";
import { showToast } from "./toasts.ts";
import { t, tReceived } from "./translate.ts";

export interface WindowCommand<Input> {
  run(input: Input): unknown;
  /** Whether its key applies right now. If not, the key goes on to the program or the browser. */
  takesKey?(event: KeyboardEvent): boolean;
  /** Whether a key that is held runs it again and again. By default, only for a `window` row. */
  readonly repeats?: boolean;
  /** A dialog silences every other key. */
  readonly worksInDialogs?: boolean;
}

/**
 * Each `window` row of the table needs a handler. Any other row may have one too, which then runs in
 * the host's place and reaches it through `callHost`.
 */
export type WindowCommands = { readonly [Name in CommandName]?: WindowCommand<CommandInput<Name>> };

let handlers: WindowCommands = {};

/** The last command that this window ran or asked for, and that worked. Each is a new object. */
export const completedCommand = signal<{ readonly name: string } | null>(null);

export function registerCommands(commands: WindowCommands): void {
  handlers = commands;
}

export function handlerFor(name: string): WindowCommand<unknown> | undefined {
  const spec = findCommand(name);
  return spec && (handlers[spec.name] as WindowCommand<unknown> | undefined);
}

/** Asks the host, and rejects if that fails. For a caller that wants the result or shows its own error. */
export async function callHost<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name>,
  signal?: AbortSignal,
): Promise<CommandOutput<Name>> {
  const control = sockets.peek()?.control;
  if (!control) {
    throw new Disconnected();
  }
  const output = await control.run(name, input as Schema.Json, activeSessionId.peek(), signal);
  completedCommand.value = { name };
  return output as CommandOutput<Name>;
}

export function describeFailure(failure: unknown): string {
  if (failure instanceof Unanswered) {
    return t(
      "The connection was lost before the host answered, so this may have been done. Look before you repeat it.",
    );
  }
  if (failure instanceof Disconnected) {
    return t("Ember is not connected to its host. Try again when it is back.");
  }
  return tReceived(reasonOf(failure));
}

/** For what Ember tries again by itself. Told to try again, a person would type it twice. */
export function describeRetried(failure: unknown): string {
  return failure instanceof Disconnected
    ? t("Ember is not connected to its host.")
    : describeFailure(failure);
}

/** Runs a command wherever it belongs. A failure becomes a toast, and the result is whether it worked. */
export function runCommand<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name>,
): Promise<boolean> {
  return runNamedCommand(name, input);
}

/** `runCommand`, for a name and an input that are known only at run time. */
export async function runNamedCommand(name: string, input: unknown): Promise<boolean> {
  try {
    const handler = handlerFor(name);
    if (!handler && findCommand(name)?.runs === "window") {
      throw new Error(t("This window cannot run `ember {name}`. Reload it and try again.", { name }));
    }
    await (handler ? handler.run(input) : callHost(name as CommandName, input as CommandInput<CommandName>));
    if (findCommand(name)?.runs === "window") {
      completedCommand.value = { name };
    }
    return true;
  } catch (failure) {
    showToast({ tone: "error", message: describeFailure(failure) });
    return false;
  }
}
