import { expect } from "vitest";
import type { AgentRig } from "./agentRig.ts";

/** A real CLI on a busy machine can take this long to start. */
const PATIENCE_SECONDS = 120;

export type LiveSession = ReturnType<typeof liveSession>;

/** What a user does with one session of the rig, from the command line. */
export function liveSession({ ember }: AgentRig, id: string) {
  const card = async () => (await ember.json("list")).find((session) => session.id === id);
  const receipt = (brief: string) => ember.json("brief", "show", brief);
  const eventually = <Value>(read: () => Value | Promise<Value>) =>
    expect.poll(read, { timeout: PATIENCE_SECONDS * 1000, interval: 200 });
  const patience = ["--timeout", String(PATIENCE_SECONDS)];

  return {
    id,
    card,
    receipt,
    eventually,
    send: async (brief: string) => (await ember.json("send", id, "--", brief)).id as string,
    /** Sends a brief, and gives its reply. */
    ask: (brief: string) => ember.text("send", id, "--wait", ...patience, "--", brief),
    outcome: (brief: string) => ember.run(["brief", "wait", brief, ...patience]),
    shows: (expected: object) => eventually(card).toMatchObject(expected),
    press: (...keys: string[]) => ember.text("key", id, ...keys),

    /** Waits for a question that shows such an option. */
    async question(option: RegExp) {
      const find = async () =>
        (await ember.json("inbox")).find(({ options }) => options.some((label) => option.test(label)));
      await eventually(find).toBeDefined();
      const question = await find();
      return { ...question, option: question.options.find((label) => option.test(label)) };
    },

    /** For the report of a failed test. */
    async describe() {
      const views = [["read", id], ["explain", id], ["briefs"], ["inbox"]];
      return (await Promise.all(views.map((words) => ember.run(words))))
        .map(({ stdout }) => stdout)
        .join("\n");
    },
  };
}
