import { computed, effect, type ReadonlySignal } from "@preact/signals";
import { WebglAddon } from "@xterm/addon-webgl";
import { leavingSession } from "../../../state/motion.ts";
import type { Pane } from "../../../state/panes.ts";
import { settings } from "../../../state/settings.ts";
import type { PaneFeature } from "../openPane.ts";
import { joinLigatures } from "./ligatures.ts";

/** WebGL drawn by the CPU is far slower than the DOM. */
const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

const hasRealGpu = computed(() => {
  const context = document
    .createElement("canvas")
    .getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  if (!context) {
    return false;
  }

  const details = context.getExtension("WEBGL_debug_renderer_info");
  const name = String(context.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return !SOFTWARE_RENDERERS.test(name);
});

export const wantsWebgl = computed(() => {
  const choice = settings.value.terminal.renderer;
  return choice === "webgl" || (choice === "auto" && hasRealGpu.value);
});

/** The two renderers' cells differ in width, so a pane that changed as it slid out would be seen to jump. */
function untilOutOfSight({ session, visible }: Pane): ReadonlySignal<boolean> {
  let wasInSight = false;
  return computed(() => {
    wasInSight = visible.value || (wasInSight && leavingSession.value === session);
    return wasInSight;
  });
}

/** A page may hold only sixteen WebGL contexts, so a pane has one only while it can be seen. */
export const renderer: PaneFeature = (pane) => {
  const { terminal, element } = pane;
  const isInSight = untilOutOfSight(pane);

  return effect(() => {
    element.dataset.renderer = "dom";
    if (!isInSight.value || !wantsWebgl.value) {
      return;
    }

    let addon: WebglAddon | undefined;
    let stopJoining: (() => void) | undefined;
    function fallBackToDom(): void {
      const canvases = [
        ...element.querySelectorAll<HTMLCanvasElement>(".xterm-screen > canvas:not([class])"),
      ];
      stopJoining?.();
      addon?.dispose();
      addon = undefined;
      // The addon leaves its context to the garbage collector, which is too late to keep under the limit.
      for (const canvas of canvases.filter((candidate) => !candidate.isConnected)) {
        canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
      }
      element.dataset.renderer = "dom";
    }

    try {
      addon = new WebglAddon();
      addon.onContextLoss(fallBackToDom);
      terminal.loadAddon(addon);
      stopJoining = joinLigatures(terminal);
      element.dataset.renderer = "webgl";
    } catch {
      fallBackToDom();
    }
    return fallBackToDom;
  });
};
