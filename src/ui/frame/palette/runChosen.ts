import { joinLine } from "../../../domain/commands/splitLine.ts";
import type { CommandName } from "../../../domain/commands/table.ts";
import type { Input } from "../../../domain/palette/entries.ts";
import { handlerFor, runNamedCommand } from "../../state/commands.ts";
import { focusTerminal } from "../../state/panes.ts";
import { manifest, presenterOf, runLine, showsItself } from "../commandLine/runLine.ts";
import { closePicker, openPicker } from "./state.ts";

/** A command that has something to tell goes to the command line, which shows it. Any other just runs. */
export async function runChosen(name: CommandName, input: Input): Promise<void> {
  const command = manifest().find((known) => known.name === name);
  if (command && presenterOf(name) && !handlerFor(name) && !showsItself(name)) {
    openPicker.value = { kind: "commandLine", text: "" };
    await runLine(joinLine(command, input));
    return;
  }

  // The theme is saved under its preview, so that the old one never flashes back.
  if (name === "theme") {
    await runNamedCommand(name, input);
    await closePicker();
    return;
  }
  await closePicker();
  if ((await runNamedCommand(name, input)) && name === "focus") {
    focusTerminal();
  }
}
