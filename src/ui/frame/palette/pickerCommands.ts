import type { WindowCommands } from "../../state/commands.ts";
import { openPicker } from "./state.ts";

export const pickerCommands: WindowCommands = {
  palette: {
    run({ query = "" }) {
      openPicker.value = { kind: "palette", text: query };
    },
    repeats: false,
  },
  "command-line": {
    run({ line = "" }) {
      openPicker.value = { kind: "commandLine", text: line };
    },
    repeats: false,
  },
};
