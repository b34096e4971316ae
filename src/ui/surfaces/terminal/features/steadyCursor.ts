import { effect, signal } from "@preact/signals";
import { settings } from "../../../state/settings.ts";
import type { PaneFeature } from "../openPane.ts";

/** By the parameter of `CSI n SP q`, where each shape comes blinking and then steady. 0 is the setting. */
const SHAPES = [undefined, "block", "block", "underline", "underline", "bar", "bar"] as const;

/**
 * A program may choose the cursor's shape, but not make it blink, which would draw frames for ever.
 * `terminal.options.cursorStyle` is always the shape in use.
 */
export const steadyCursor: PaneFeature = ({ terminal }) => {
  const requested = signal<(typeof SHAPES)[number]>(undefined);

  const listeners = [
    terminal.parser.registerCsiHandler({ intermediates: " ", final: "q" }, ([shape]) => {
      requested.value = SHAPES[Number(shape)];
      return true;
    }),
    terminal.parser.registerEscHandler({ final: "c" }, () => {
      requested.value = undefined;
      return false;
    }),
    // Mode 12 sets this option, and may share its sequence with modes that must apply.
    terminal.onWriteParsed(() => {
      terminal.options.cursorBlink = false;
    }),
  ];
  const stopFollowing = effect(() => {
    terminal.options.cursorStyle = requested.value ?? settings.value.cursor.shape;
  });

  return () => {
    stopFollowing();
    for (const listener of listeners) {
      listener.dispose();
    }
  };
};
