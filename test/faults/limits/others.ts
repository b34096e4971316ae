/** The limits that this folder's tables do not try. A new one that bounds input belongs in one of those. */

const SPAWNS = "10 spawns a minute and 20 in all get through, when all are asked for at once";
const PANEL_HISTORY = "history is updated in place, walked, bounded, restored, and deleted with its session";
const DROPS = "a dropped file's copy is private, bounded, and does not last";
const LONG_RECORDS = "a record past the limit is skipped, and a long reply is cut";
const LINK_RATES = "a flood from another machine is read at the stated rates, and none of it is lost";

/** These need a scene that a test of `npm test` already sets. Each is given with that test's title. */
export const testedWithFeature = {
  // Refused
  spawns: SPAWNS,
  spawnsInMinute: SPAWNS,
  agentSessions: "a command's terminal is no spawn, but only so many may be open",
  openApprovals: "only so many approvals wait, and they leave the panel's questions alone",
  linkMessageBytes: "a wire joins lines that come in pieces, and breaks on one past the limit",
  transcriptRecordBytes: LONG_RECORDS,

  // Cut, or the oldest give way
  blocks: "are bounded, and their output is whole however far it has scrolled",
  historyLineBytes: "keeps a background that runs to the edge, and cuts a line that is past the limit",
  closedSessions: PANEL_HISTORY,
  panelDocuments: PANEL_HISTORY,
  keptDropBytes: DROPS,
  keptOutputBytes:
    "after a flood only the latest output is kept, and it starts from the state of that moment",
  reportCharacters: "is cut at the limit and says so, however an agent asks for it",
  orchestratorSteps: "what is kept of a turn is bounded",
  recapCharacters:
    "the recap is bounded, keeps the latest turns, and keeps the plan however long ago it was given",
  turnReportCharacters: "long reports share their room, and each says how to get the rest",
  lastSaidCharacters: LONG_RECORDS,
  rememberedUsageIds:
    "a ledger that is told a long story twice counts it once, though it has forgotten the start",
  checkpoints: "discarding a rename is undone without touching other files, and old checkpoints are pruned",
  chatTextCharacters: "goes on in another entry when a reply passes the limit",

  // Waits
  searchSeconds: "says what is wrong with a query, and stops one that never ends while the host goes on",
  waitSeconds: "to five, of which one asks, one fails, one hangs and two finish, gives five outcomes",
  agentStartSeconds: "reports a dialog, a slow start and an exit, and types nothing",
  approvalMinutes: "an approval ends with its caller, its session, its time, or a stricter mode",
  linearSeconds:
    "trouble says what to do: a read is tried twice, a write once, and a rate limit is waited out",
  checkpointSeconds: "a snapshot has a time limit, and the home folder is refused",
  linkSilenceSeconds: "a wire breaks after a silence, and not while a long message trickles in",
  idleHostMinutes: "exits after ten minutes with no session, and not while it has one",

  // Rates
  runs: "runs past the limit wait, and past the queue are refused",
  baseFetchMinutes: "while a window is open the base is fetched, also after the network was down",
  backlogRefreshMinutes: "polls only while it is watched, and sends the issues only when they change",
  pullPollMinutes:
    "a merge elsewhere is noticed after a rate limit's pause, and a signed-out or missing gh is named",
  linkMessagesInSecond: LINK_RATES,
  linkBytesInSecond: LINK_RATES,
  unaskedTurns: "turns that no person started are capped, and the reports are held, not lost",

  // Lifetimes
  linkMinutes: "a link works once, and for ten minutes",
  windowTokenDays: "a window's token lapses once it has gone unused for too long",
  closedHistoryMinutes: "is deleted ten minutes after it is closed, unless it has been reopened",
  keptDropDays: DROPS,
  mapTouchMinutes: "edits and reads are matched to parts, in worktrees too, and fade",
  pairingMinutes:
    "a code works once, expires and can be taken back, and a window's secrets do not cross over",
  deviceDays: "a host stays for a paired device, and a device that stays away lapses",
};

/** Spans of time that bound no input, and that no test waits out. */
export const notTried = [
  ...["setupWaitSeconds", "keychainSeconds", "chatStopSeconds", "voiceModeQuietSeconds"],
  ...["linkSignInSeconds", "linkStartSeconds", "linkRetrySeconds", "linkBlockedMinutes", "installMinutes"],
];
