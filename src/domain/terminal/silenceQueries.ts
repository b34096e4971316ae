interface SequenceName {
  readonly prefix?: string;
  readonly intermediates?: string;
  readonly final: string;
}

/** The part of xterm's parser API that the browser and headless builds share. */
interface Parser {
  registerCsiHandler(name: SequenceName, handler: () => boolean): unknown;
  registerDcsHandler(name: SequenceName, handler: () => boolean): unknown;
  registerOscHandler(identifier: number, handler: (payload: string) => boolean): unknown;
}

const CSI_QUERIES: ReadonlyArray<SequenceName> = [
  { final: "c" },
  { prefix: ">", final: "c" },
  { final: "n" },
  { prefix: "?", final: "n" },
  { intermediates: "$", final: "p" },
  { prefix: "?", intermediates: "$", final: "p" },
  { prefix: ">", final: "q" },
  { final: "t" },
];

const COLOR_SEQUENCES = [4, 10, 11, 12];

/**
 * Stops a viewer's terminal from answering queries. The host answers them, so that a program gets
 * exactly one reply whether no window shows it or three do.
 */
export function silenceQueries(parser: Parser): void {
  for (const query of CSI_QUERIES) {
    parser.registerCsiHandler(query, () => true);
  }
  parser.registerDcsHandler({ intermediates: "$", final: "q" }, () => true);
  for (const identifier of COLOR_SEQUENCES) {
    parser.registerOscHandler(identifier, (payload) => payload.split(";").includes("?"));
  }
}
