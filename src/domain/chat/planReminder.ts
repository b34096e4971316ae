/** For runtimes with no plan mode of their own that Ember can use. These words inform: code does the refusing. */

/** It limits itself, so that nothing has to be taken back when plan mode ends. */
const REMINDER =
  "You are in plan mode for this turn, and for any other whose message has this note. You can read and " +
  "search, but every tool that writes or runs a command is refused. Look into what is needed, then end " +
  "your turn with the whole plan as your last message. The user will approve it, edit it or comment on it.";

export const NO_COMMANDS_WHILE_PLANNING =
  "That command runs code that plan mode cannot hold back. Leave plan mode to use it.";

/** It comes first, so that no CLI takes the message for a command, however it spells those. */
export function withPlanReminder(text: string): string {
  return `<system-reminder>${REMINDER}</system-reminder>\n\n${text}`;
}

/** The `name` of a message that is `/name arguments`. A path is none. */
export function commandIn(text: string): string | undefined {
  return /^\s*\/([^\s/]+)(?:\s|$)/.exec(text)?.[1];
}
