import { type Entry, openEventStream, TITLE, type WireFormat } from "./format.ts";

const STATUSES = { 400: "INVALID_ARGUMENT", 401: "UNAUTHENTICATED", 429: "RESOURCE_EXHAUSTED" };

/** The router asks how hard a prompt is before each turn. */
const ROUTER_ANSWER = JSON.stringify({ complexity_reasoning: "Scripted", complexity_score: 10 });

function isStreamed(path: string): boolean {
  return path.endsWith(":streamGenerateContent");
}

function entriesOf(content): Entry[] {
  return content.parts.flatMap((part) => {
    if (part.functionCall) {
      return [{ kind: "call", text: part.functionCall.name }];
    }
    if (part.functionResponse) {
      return [{ kind: "result", text: Object.values(part.functionResponse.response).join("\n") }];
    }
    const kind = content.role === "model" ? "assistant" : "user";
    return part.text === undefined ? [] : [{ kind, text: part.text }];
  });
}

function candidate(parts: object[], finishReason?: string) {
  return { candidates: [{ index: 0, content: { role: "model", parts }, finishReason }] };
}

export const geminiContent: WireFormat = {
  matches: (path) => isStreamed(path) || path.endsWith(":generateContent"),

  read(body, path) {
    const declared = (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []);
    const wantsJson = body.generationConfig?.responseMimeType === "application/json";
    const sideAnswer = wantsJson ? ROUTER_ANSWER : TITLE;
    return {
      entries: body.contents.flatMap(entriesOf),
      tools: declared.map((tool) => tool.name),
      sideAnswer: isStreamed(path) ? undefined : sideAnswer,
    };
  },

  async write(response, { thinking, text, call, bill }, _body, path) {
    const input = bill.inputTokens + bill.cacheReadTokens;
    const usageMetadata = {
      promptTokenCount: input,
      cachedContentTokenCount: bill.cacheReadTokens,
      candidatesTokenCount: bill.outputTokens,
      totalTokenCount: input + bill.outputTokens,
    };

    if (!isStreamed(path)) {
      const whole = (await Array.fromAsync(text)).join("");
      response.writeHead(200, { "content-type": "application/json" });
      response.write(JSON.stringify({ ...candidate([{ text: whole }], "STOP"), usageMetadata }));
      return;
    }

    const send = openEventStream(response);
    if (thinking) {
      send(candidate([{ text: thinking, thought: true }]));
    }
    for await (const piece of text) {
      send(candidate([{ text: piece }]));
    }
    const last = call ? { functionCall: { name: call.name, args: call.input } } : { text: "" };
    send({ ...candidate([last], "STOP"), usageMetadata });
  },

  errorBody: (failure, message) => ({
    error: {
      code: failure.status,
      message,
      status: STATUSES[failure.status] ?? "INTERNAL",
      ...failure.error,
    },
  }),
};
