import { versionOrder } from "../text/versionOrder.ts";
import type { Machine } from "./machine.ts";
import { type Greeting, LINK_PROTOCOL } from "./protocol.ts";

export interface Comparison {
  readonly canTalk: boolean;
  readonly older: Machine["older"];
  /** Which side to update. Empty if neither is older. */
  readonly advice: string;
}

export function compareVersions(
  name: string,
  ownVersion: string,
  { protocol, version }: Pick<Greeting, "protocol" | "version">,
): Comparison {
  const canTalk = protocol === LINK_PROTOCOL;
  const order = protocol - LINK_PROTOCOL || versionOrder(version, ownVersion);
  if (order === 0) {
    return { canTalk, older: null, advice: "" };
  }

  if (order > 0) {
    const advice = `${name} has Ember ${version}, which is newer than this machine's ${ownVersion}. Update Ember on this machine, then run \`ember host restart\`.`;
    return { canTalk, older: "here", advice };
  }
  const advice = `${name} has Ember ${version}, which is older than this machine's ${ownVersion}. Update it with \`ember remote install ${name} --restart\`, which ends what runs there.`;
  return { canTalk, older: "there", advice };
}
