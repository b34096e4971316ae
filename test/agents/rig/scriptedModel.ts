import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { type CliId, clis } from "./clis.ts";
import { type Step, toolCallOf } from "./script.ts";
import { anthropicMessages } from "./wire/anthropicMessages.ts";
import type { Bill, Entry, WireFormat } from "./wire/format.ts";
import { geminiContent } from "./wire/geminiContent.ts";
import { openaiChat } from "./wire/openaiChat.ts";
import { openaiResponses } from "./wire/openaiResponses.ts";

const FORMATS = [anthropicMessages, openaiResponses, openaiChat, geminiContent];

export const UNSCRIPTED_REPLY = "No script matches this prompt.";
const CLOSING_REPLY = "The script is over.";

/** Text that CLIs add to a conversation in the user's name. */
const INJECTED =
  /<(system[-_]reminder|current_datetime|reminder|environment_context)>[\s\S]*?<\/\1>|^\[Image: source: .*\]$/g;

export interface ModelRequest {
  agent: CliId;
  /** A request for a title or a route, which is no part of the turn. */
  side: boolean;
  /** The last thing that the user said. */
  prompt: string;
  /** What the tools have answered since then. */
  toolResults: string[];
  /** The tools that the model was offered. */
  tools: string[];
  entries: Entry[];
  body: unknown;
  /** Null until the answer is complete, and for a failure. */
  bill: Bill | null;
}

/** One server for every CLI. The first part of a request's path says which CLI sent it. */
export async function startScriptedModel() {
  const scripts: { key: string | RegExp; steps: Step[] }[] = [];
  const requests: ModelRequest[] = [];
  const failuresSoFar = new Map<Step, number>();

  /** The step follows from the conversation alone, so a retry gets the same one again. */
  function stepFor({ prompt, toolResults }: ModelRequest): Step {
    const script = scripts.findLast(({ key }) => {
      return typeof key === "string" ? prompt.includes(key) : key.test(prompt);
    });
    if (!script) {
      return { text: UNSCRIPTED_REPLY };
    }
    return script.steps[toolResults.length] ?? { text: CLOSING_REPLY };
  }

  function failsNow(step: Step): boolean {
    const count = failuresSoFar.get(step) ?? 0;
    failuresSoFar.set(step, count + 1);
    return step.fail !== undefined && count < (step.fail.times ?? Number.POSITIVE_INFINITY);
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const path = new URL(incoming.url ?? "/", "http://127.0.0.1").pathname;
    const agent = path.split("/")[1] as CliId;
    const format = FORMATS.find((candidate) => candidate.matches(path));
    if (!format || !clis[agent] || incoming.method !== "POST") {
      response.writeHead(404);
      return;
    }

    const body = await json(incoming);
    const { entries, tools, sideAnswer } = format.read(body, path);
    const side = sideAnswer !== undefined;
    const request: ModelRequest = { agent, side, ...currentTurn(entries), tools, entries, body, bill: null };
    const bill = billFor(requests.push(request));

    const step = side ? { text: sideAnswer } : stepFor(request);
    if (failsNow(step)) {
      refuse(response, format, step.fail);
      return;
    }

    response.setHeaders(new Headers(step.headers));
    const id = randomUUID().replaceAll("-", "").slice(0, 20);
    const call = toolCallOf(step, clis[agent].tools);
    const answer = { id, thinking: step.thinking, text: piecesOf(step), call, bill };
    await format.write(response, answer, body, path);
    request.bill = response.destroyed ? null : bill;
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response)
      .catch((error) => console.error("The scripted model could not answer:", error))
      .finally(() => response.end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as { port: number };

  return {
    requests,
    urlFor: (agent: CliId) => `http://127.0.0.1:${port}/${agent}`,

    /** Answers a prompt that holds `key` with these steps, one for each request. The newest script wins. */
    on(key: string | RegExp, ...steps: Step[]) {
      scripts.push({ key, steps });
    },

    /** The requests of the turns whose prompt holds `text`, side requests left out. */
    turns: (text = "") => requests.filter((request) => !request.side && request.prompt.includes(text)),

    /** The sum over the given requests; by default all, side requests too. */
    billed(among: ModelRequest[] = requests): Bill {
      const sum = (field: keyof Bill) => among.reduce((total, { bill }) => total + (bill?.[field] ?? 0), 0);
      return {
        inputTokens: sum("inputTokens"),
        outputTokens: sum("outputTokens"),
        cacheReadTokens: sum("cacheReadTokens"),
      };
    },

    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}

function currentTurn(entries: Entry[]): { prompt: string; toolResults: string[] } {
  const said = (entry: Entry) => (entry.kind === "user" ? entry.text.replace(INJECTED, "").trim() : "");
  const start = entries.findLastIndex((entry) => said(entry) !== "");
  const results = entries.slice(start + 1).filter((entry) => entry.kind === "result");
  return { prompt: start < 0 ? "" : said(entries[start]), toolResults: results.map((entry) => entry.text) };
}

/** No two requests cost the same, so one that is counted twice or missed changes the sum. */
function billFor(ordinal: number): Bill {
  return { inputTokens: 100 + ordinal, outputTokens: 20 + ordinal, cacheReadTokens: 1000 + ordinal };
}

async function* piecesOf(step: Step): AsyncIterable<string> {
  if (step.text) {
    yield* step.text.split(/(?<= )/);
  }
  await step.hold?.wait();
  if (step.rest) {
    yield step.rest;
  }
}

function refuse(response: ServerResponse, format: WireFormat, failure: Step["fail"]) {
  const message = failure.message ?? `Scripted failure ${failure.status}`;
  response.writeHead(failure.status, { "content-type": "application/json", ...failure.headers });
  response.write(JSON.stringify(format.errorBody(failure, message)));
}
