import { type Contender, inTurn } from "../contender.ts";
import { ptyViewer } from "../ptyViewer.ts";

export const barePty: Contender = {
  name: "pty",
  start: async (stage, cleanup) => ({
    view: (count) => inTurn(count, () => ptyViewer(stage.shell, stage, cleanup)),
  }),
};
