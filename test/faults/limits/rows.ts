/** What the tables of limits share. */
import type { limits } from "../../../src/domain/limits.ts";
import { chatRig } from "../../contracts/chat/rig.ts";
import { rows } from "../../contracts/chat/rows.ts";
import { lowerLimit } from "../../support/lowerLimit.ts";

export const several = <Value>(count: number, make: (index: number) => Value) =>
  Array.from({ length: count }, (_, index) => make(index));

export async function repeat(count: number, work: (index: number) => Promise<unknown>) {
  for (let index = 0; index < count; index++) {
    await work(index);
  }
}

/** For a limit that would take minutes or gigabytes to reach. It holds until the test ends. */
export function lowered(name: keyof typeof limits, value = 2): number {
  lowerLimit(name, value);
  return value;
}

/** Text in a letter that none of Ember's own words and notes has, so that what is left of it can be counted. */
export const filler = (length: number) => "Q".repeat(length);

export const fillerIn = (value: unknown) => JSON.stringify(value).replace(/[^Q]+/g, "").length;

export async function openChat(id: string) {
  const row = rows.find(({ agent }) => agent === id);
  const rig = await chatRig(row, "standIn", { checkpoints: false });
  return { rig, chat: await rig.chat() };
}
