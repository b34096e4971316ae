// Reads asciicast v2: a header line, then one `[seconds, code, data]` for each event.
import * as Result from "effect/Result";
import { jsonIn } from "../json/jsonIn.ts";
import { limits } from "../limits.ts";
import type { Size } from "../terminal/screen.ts";

/** `time` is in seconds from the start. */
type RecordedEvent =
  | { readonly kind: "output"; readonly time: number; readonly text: string }
  | { readonly kind: "resize"; readonly time: number; readonly size: Size }
  | { readonly kind: "marker"; readonly time: number; readonly label: string };

/** The version of the header's `ember` field. */
export const EMBER_HEADER_VERSION = 1;

export interface Recording {
  readonly size: Size;
  /** The id of the agent that Ember took it for, or null for none. Absent in other tools' recordings. */
  readonly agent?: string | null;
  readonly events: ReadonlyArray<RecordedEvent>;
}

export interface RecordingFault {
  readonly line: number;
  readonly problem: string;
}

/** Far beyond any real session, and small enough to count in exact milliseconds. */
const LATEST_SECONDS = 1e10;

const BAD_SIZE = `the size must be whole numbers, from 1x1 to ${limits.columns}x${limits.rows}`;

function toSize(columns: unknown, rows: unknown): Size | null {
  const fits = (value: unknown, most: number): value is number =>
    typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= most;
  return fits(columns, limits.columns) && fits(rows, limits.rows) ? { columns, rows } : null;
}

function readAgent(header: object): Pick<Recording, "agent"> {
  const ember = "ember" in header ? header.ember : null;
  const agent = typeof ember === "object" && ember !== null && "agent" in ember ? ember.agent : undefined;
  return typeof agent === "string" || agent === null ? { agent } : {};
}

function readHeader(header: unknown): Result.Result<Omit<Recording, "events">, string> {
  if (typeof header !== "object" || header === null || !("version" in header)) {
    return Result.fail('expected a header such as {"version": 2, "width": 80, "height": 24}');
  }
  if (header.version !== 2) {
    return Result.fail("its version is not 2 (`asciinema convert -f asciicast-v2` converts others)");
  }

  const size = "width" in header && "height" in header ? toSize(header.width, header.height) : null;
  return size ? Result.succeed({ size, ...readAgent(header) }) : Result.fail(BAD_SIZE);
}

/** Null for input, and for the codes that later versions of the format may add. */
function readEvent(value: unknown, earliest: number): Result.Result<RecordedEvent | null, string> {
  const [seconds, code, data]: ReadonlyArray<unknown> = Array.isArray(value) ? value : [];
  if (typeof seconds !== "number" || seconds < 0 || seconds > LATEST_SECONDS || typeof code !== "string") {
    return Result.fail('expected an event such as [1.5, "o", "text"]');
  }
  if (code !== "o" && code !== "r" && code !== "m") {
    return Result.succeed(null);
  }
  if (typeof data !== "string") {
    return Result.fail("the event's third item must be a string");
  }

  const time = Math.max(seconds, earliest);
  if (code === "o") {
    return Result.succeed({ kind: "output", time, text: data });
  }
  if (code === "m") {
    return Result.succeed({ kind: "marker", time, label: data });
  }

  const size = toSize(Number(data.split("x")[0]), Number(data.split("x")[1]));
  return size ? Result.succeed({ kind: "resize", time, size }) : Result.fail(BAD_SIZE);
}

export function parseRecording(text: string): Result.Result<Recording, RecordingFault> {
  // Trimming also drops a byte order mark and carriage returns.
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const first = Math.max(
    0,
    lines.findIndex((line) => line !== ""),
  );
  const last = lines.findLastIndex((line) => line !== "");

  const header = readHeader(jsonIn(lines[first] ?? ""));
  if (Result.isFailure(header)) {
    return Result.fail({ line: first + 1, problem: header.failure });
  }

  const events: RecordedEvent[] = [];
  let earliest = 0;
  for (const [index, line] of lines.entries()) {
    if (index <= first || line === "") {
      continue;
    }

    const value = jsonIn(line);
    // A recorder that was killed leaves half a line.
    if (value === undefined && index === last && line.startsWith("[")) {
      break;
    }

    const event = readEvent(value, earliest);
    if (Result.isFailure(event)) {
      return Result.fail({ line: index + 1, problem: event.failure });
    }
    if (event.success) {
      events.push(event.success);
      earliest = event.success.kind === "marker" ? earliest : event.success.time;
    }
  }
  return Result.succeed({ ...header.success, events });
}
