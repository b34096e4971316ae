/** A sine that glides from one pitch to another while it dies away. Times are in milliseconds. */
export interface Tone {
  readonly start: number;
  readonly length: number;
  readonly fromHertz: number;
  readonly toHertz: number;
  /** From 0 to 1, before `sound.volume`. */
  readonly loudness: number;
}

/** Each is rate-limited by itself, so that a click of the user's never drowns a question. */
export type Channel = "action" | "outcome" | "attention";

export interface Cue {
  readonly channel: Channel;
  readonly tones: ReadonlyArray<Tone>;
}

// All are in A major, so that any two agree when they overlap.
const [A3, CS4, E4, A4, B4, CS5, E5, A5, E6] = [220, 277, 330, 440, 494, 554, 659, 880, 1319];

function note(hertz: number, start: number, length: number, loudness: number): Tone {
  return { start, length, fromHertz: hertz, toHertz: hertz, loudness };
}

function glide(fromHertz: number, toHertz: number, length: number, loudness: number): Tone {
  return { start: 0, length, fromHertz, toHertz, loudness };
}

function action(...tones: Tone[]): Cue {
  return { channel: "action", tones };
}

export const cues = {
  open: action(glide(A4, E5, 110, 0.2)),
  close: action(glide(A4, CS4, 110, 0.2)),
  switch: action(glide(CS5, E5, 45, 0.11)),
  move: action(glide(E4, A4, 55, 0.14)),
  rename: action(note(A5, 0, 60, 0.1)),
  split: action(note(A4, 0, 60, 0.16), note(CS5, 50, 80, 0.16)),
  closePane: action(note(CS5, 0, 60, 0.16), note(A4, 50, 80, 0.16)),
  focus: action(note(B4, 0, 35, 0.1)),
  resize: action(note(E4, 0, 30, 0.12)),
  zoom: action(glide(E4, E5, 100, 0.14)),
  broadcast: action(note(E5, 0, 45, 0.14), note(E5, 60, 45, 0.14), note(A5, 120, 60, 0.14)),
  clear: action(glide(A5, A4, 90, 0.11)),
  chrome: action(glide(CS4, E4, 70, 0.14)),
  success: { channel: "outcome", tones: [note(CS5, 0, 90, 0.22), note(A5, 70, 120, 0.22)] },
  failure: { channel: "outcome", tones: [note(CS4, 0, 90, 0.34), note(A3, 70, 120, 0.4)] },
  chime: { channel: "attention", tones: [note(A5, 0, 150, 0.3), note(E6, 55, 140, 0.24)] },
} as const satisfies Record<string, Cue>;

export type CueName = keyof typeof cues;
