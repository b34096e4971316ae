import type { Instance } from "./contender.ts";

const SWITCHES = [
  "effects.outputMotion",
  "effects.blur",
  "effects.scanlines",
  "effects.vignette",
  "effects.glow",
  "scroll.inertia",
  "scroll.elastic",
  "sound.enabled",
];

/** Turns every motion, effect and sound on or off. None is ever shed, which would flatter a slow machine. */
export async function setEffects(instance: Pick<Instance, "command">, isOn: boolean): Promise<void> {
  await instance.command?.("set", "effects.shedWhenSlow", "false");
  await instance.command?.("set", "motion.scale", isOn ? "1" : "0");
  for (const key of SWITCHES) {
    await instance.command?.("set", key, String(isOn));
  }
}
