import { localLayer, terminalLayer } from "../../../layers/Local.ts";
import type { Answer, HostClient } from "../../client/hostClient.ts";
import { hostAddress } from "../../client/hostSocket.ts";
import { mergeHandlers } from "../../commands/handlers.ts";
import { type LocalServices, localGroups } from "../../commands/localHandlers.ts";
import { type TerminalServices, terminalGroups } from "../../commands/terminalHandlers.ts";
import { commandTable as specs } from "../../domain/commands/table.ts";
import { bridgeUrl } from "../../domain/host/homePaths.ts";
import { runWith } from "./runWith.ts";

export function runLocal(
  client: HostClient,
  command: string,
  input: unknown,
  wantsJson = false,
): Promise<Answer> {
  const { installation } = client;
  const inTerminal = mergeHandlers<TerminalServices>(terminalGroups);
  if (Object.hasOwn(inTerminal, command)) {
    const host = {
      isRunning: async () => (await client.hello()) !== undefined,
      run: async (name: string, given: unknown) => (await client.run(name, given, true)).value,
      url: () => bridgeUrl(hostAddress(installation.paths)),
    };
    const layer = terminalLayer(installation, host, wantsJson);
    return runWith({ specs, handlers: inTerminal, layer }, client, command, input);
  }

  const handlers = mergeHandlers<LocalServices>(localGroups);
  return runWith({ specs, handlers, layer: localLayer(installation) }, client, command, input);
}
