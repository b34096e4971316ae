import type { Agent } from "../agent/agent.ts";
import { limits } from "../limits.ts";
import { lastName } from "../text/lastName.ts";
import { oneLine } from "../text/oneLine.ts";

interface Naming {
  readonly title: string;
  readonly agent: Agent | null;
  readonly cwd: string;
  readonly program: string;
}

/**
 * What a card is called until someone names it. An agent's title spins and repeats its state, so
 * only the topic in it is used, where it has one.
 */
export function cardName({ title, agent, cwd, program }: Naming): string {
  const name = agent === null ? title : (agent.topicInTitle?.exec(title)?.[1] ?? lastName(cwd));
  return oneLine(name, limits.nameCharacters) || oneLine(program, limits.nameCharacters);
}
