export interface Speaker {
  readonly name: string;
  readonly lang: string;
  readonly localService: boolean;
  readonly default: boolean;
}

const SCRIPTS = [
  { letters: /\p{Script=Cyrillic}/gu, language: "ru" },
  { letters: /\p{Script=Greek}/gu, language: "el" },
];

/** An agent may answer in another language than the window's. Only the script tells, so Latin gives none. */
function languageOf(text: string): string | undefined {
  const latin = text.match(/\p{Script=Latin}/gu)?.length ?? 0;
  return SCRIPTS.find(({ letters }) => (text.match(letters)?.length ?? 0) > latin)?.language;
}

/** Never a voice that works over the network, which would send the reply to its maker. */
export function chooseSpeaker<Voice extends Speaker>(
  voices: ReadonlyArray<Voice>,
  wantedName: string,
  text: string,
): Voice | undefined {
  const local = voices.filter(({ localService }) => localService);
  const named = local.find(({ name }) => name.toLowerCase() === wantedName.trim().toLowerCase());
  const language = languageOf(text);
  const speaks = (wanted: string) => (voice: Voice) => voice.lang.toLowerCase().split(/[-_]/)[0] === wanted;

  const preferred = [...(named ? [named] : []), ...local.filter((voice) => voice.default), ...local];
  if (language !== undefined) {
    return preferred.find(speaks(language)) ?? preferred[0];
  }
  return named ?? preferred.find(speaks("en")) ?? preferred[0];
}
