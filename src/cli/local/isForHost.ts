import { findFolder } from "../../../layers/Notes/findFolder.ts";
import type { HostClient } from "../../client/hostClient.ts";
import { callHost } from "../../client/hostSocket.ts";

/** What these do depends on the notes folder alone, and on nothing else about their caller. */
const SAME_ANYWHERE = ["todo add", "todo done", "todo reopen", "todo list"];

/** A host that takes longer than this would be slower than doing the work here. */
const PATIENCE_MILLISECONDS = 250;

/**
 * Whether a running host would do just what this process would: it is the same build, on the same notes
 * folder. That spares loading Effect, which is most of a local verb's time. Any trouble means no.
 */
export async function isForHost({ installation }: HostClient, command: string): Promise<boolean> {
  if (!SAME_ANYWHERE.includes(command)) {
    return false;
  }
  const { paths, build, environment, userHome } = installation;
  const hangUp = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await callHost(paths, { kind: "notes" }, hangUp).catch(() => "absent" as const);
  if (response === "absent" || !response.ok) {
    return false;
  }

  const host = response.value as { buildId: string; folder: string };
  return host.buildId === build.id && host.folder === (await findFolder(environment, userHome));
}
