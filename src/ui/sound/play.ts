import { CueLimiter } from "../../domain/sound/CueLimiter.ts";
import { type Cue, type CueName, cues, type Tone } from "../../domain/sound/cues.ts";
import { settings } from "../state/settings.ts";

/** A running context keeps the audio device, and so the machine, awake. */
const SUSPEND_AFTER_MS = 1500;
/** A browser starts no audio before the first click or key. What was due until then must not all play at once. */
const TOO_LATE_MS = 1000;
/** Any quicker start is heard as a click. */
const ATTACK_SECONDS = 0.005;
const SILENCE = 0.0001;
/** Longer than the same news takes to reach two windows. */
const CLAIM_MS = 400;

const limiter = new CueLimiter();
let audio: AudioContext | undefined;
let suspending: ReturnType<typeof setTimeout> | undefined;

function sound(context: AudioContext, tone: Tone, volume: number): void {
  const start = context.currentTime + tone.start / 1000;
  const end = start + tone.length / 1000;
  const oscillator = new OscillatorNode(context, { frequency: tone.fromHertz });
  oscillator.frequency.setValueAtTime(tone.fromHertz, start).exponentialRampToValueAtTime(tone.toHertz, end);

  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(tone.loudness * volume, start + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(Math.max(SILENCE, tone.loudness * volume * 0.02), end - ATTACK_SECONDS)
    .linearRampToValueAtTime(0, end);

  oscillator.connect(envelope).connect(context.destination);
  oscillator.onended = () => envelope.disconnect();
  oscillator.start(start);
  oscillator.stop(end);
}

async function synthesise(cue: Cue): Promise<void> {
  audio ??= new AudioContext();
  const context = audio;
  const asked = performance.now();
  clearTimeout(suspending);
  await context.resume();

  if (performance.now() - asked < TOO_LATE_MS) {
    for (const tone of cue.tones) {
      sound(context, tone, settings.peek().sound.volume);
    }
  }
  clearTimeout(suspending);
  suspending = setTimeout(() => context.suspend(), SUSPEND_AFTER_MS);
}

/** News reaches every window. Of those in one browser, the first to claim it sounds it. */
async function synthesiseOnce(cue: Cue): Promise<void> {
  await navigator.locks.request(`ember.sound.${cue.channel}`, { ifAvailable: true }, async (claim) => {
    if (claim) {
      synthesise(cue).catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, CLAIM_MS));
    }
  });
}

export function play(name: CueName | undefined): void {
  const { enabled, volume } = settings.peek().sound;
  const cue: Cue | undefined = name && cues[name];
  if (cue && enabled && volume > 0 && limiter.admit(cue.channel, performance.now())) {
    // A tab that nobody has touched may be unable to play, so it must not claim a cue from one that can.
    const mayClaim = cue.channel !== "action" && isSecureContext && navigator.userActivation.hasBeenActive;
    // A machine with no audio device stays silent, and nothing else is the worse for it.
    (mayClaim ? synthesiseOnce(cue) : synthesise(cue)).catch(() => {});
  }
}
