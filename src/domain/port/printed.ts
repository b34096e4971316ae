/** What programs print about ports. Whether anything listens there is the system's to say. */
import type { DevServer } from "../project/surrounding.ts";

export const HIGHEST_PORT = 65_535;

const LOOPBACK = String.raw`(?:[a-z\d-]{1,63}\.){0,3}localhost|127(?:\.\d{1,3}){3}|0\.0\.0\.0|\[::1?\]`;
const ADDRESS = new RegExp(
  String.raw`(?<![\w.:/@-])(?:(https?)://)?(${LOOPBACK}):(\d{2,5})(?![\w@]|[.:]\w)`,
  "gi",
);

/** An address with no scheme may be a database's, so it counts only on a line that announces a server. */
const ANNOUNCES = /\b(?:listening|serving|running|started|ready|available)\b/i;

/** Only the origin is kept: a path that happened to be printed is not one to request with a click. */
export function printedServers(lines: ReadonlyArray<string>): DevServer[] {
  return lines.flatMap((line) =>
    [...line.matchAll(ADDRESS)].flatMap(([, scheme, host = "", digits]) => {
      const port = Number(digits);
      const name = host === "0.0.0.0" || host === "[::]" ? "localhost" : host;
      const isServer = port <= HIGHEST_PORT && (scheme !== undefined || ANNOUNCES.test(line));
      const url = `${scheme ?? "http"}://${name}:${port}`.toLowerCase();
      return isServer && URL.canParse(url) ? [{ port, url }] : [];
    }),
  );
}

const IN_USE =
  /EADDRINUSE|AddrInUse|address (?:is )?(?:already )?in use|port (?:\d+ )?(?:is|was) (?:already )?(?:in use|allocated)|only one usage of each socket address|already running on port/i;

/** A program that moves on to another port has not failed. */
const MOVES_ON = /\b(?:trying|using)\b.{0,30}\b(?:another|instead|port \d+|\d{2,5})\b/i;

/** `port 3000`, `port: 3000`, `127.0.0.1:3000`, `:::3000`, `:3000`, or Python's `('127.0.0.1', 3000)`. */
const NAMED_PORT = /(?:\bport\b[\s:='"]*|(?:localhost|\.\d+|[\s:\]*]):|['"], )(\d{2,5})\b(?![.:]\d)/gi;

/** What a command line asks for when it names no port. */
const USUAL_PORTS: ReadonlyArray<readonly [RegExp, number]> = [
  [/\b(?:http\.server|runserver|uvicorn|gunicorn|mkdocs)\b/, 8000],
  [/\bflask\b/, 5000],
];

function namedPorts(line: string): number[] {
  return [...line.matchAll(NAMED_PORT)].map((match) => Number(match[1]));
}

/**
 * The ports that a failure in these lines may be about, the likeliest first. Python and Rust name none,
 * and then the command that was run is the only clue.
 */
export function portsInTheWay(lines: ReadonlyArray<string>, command: string): number[] {
  const failures = lines.filter((line) => IN_USE.test(line) && !MOVES_ON.test(line));
  if (failures.length === 0) {
    return [];
  }

  const named = failures.toReversed().flatMap(namedPorts);
  const around = lines.filter((line) => !MOVES_ON.test(line)).flatMap(namedPorts);
  const asked = [...command.matchAll(/(?<![\w./-])\d{2,5}(?![\w./])|(?<=:)\d{2,5}\b/g)].map(Number);
  const usual = USUAL_PORTS.flatMap(([pattern, port]) => (pattern.test(command) ? [port] : []));
  return [named, around, asked, usual].find((ports) => ports.length > 0) ?? [];
}
