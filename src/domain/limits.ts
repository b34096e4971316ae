const KILOBYTE = 1024;
const MEGABYTE = 1024 * KILOBYTE;

/** Every stated limit. The one-line comment above each is its row in `docs/limits.md`. */
export const limits = {
  /** Panes in all sessions together. */
  panes: 200,
  /** Columns of one pane. */
  columns: 1000,
  /** Rows of one pane. */
  rows: 500,
  /** Characters in a session's name. */
  nameCharacters: 200,
  /** One `type`, or one paste from the window. */
  inputBytes: 4 * MEGABYTE,
  /** Input that waits for a program that is not reading. Further input is refused until it reads. */
  unreadInputBytes: 16 * MEGABYTE,
  /** One message on any of the host's sockets. */
  requestBytes: 8 * MEGABYTE,
  /** One message to `ember mcp`. A longer one ends the server. */
  mcpMessageBytes: 32 * MEGABYTE,
  /** Lines that one `read` gives. */
  readLines: 1_000_000,
  /** Blocks that one pane keeps. The oldest give way. */
  blocks: 1000,
  /** Characters of a block's command that are kept. */
  blockCommandCharacters: 500,
  /** One block's output, as `block output` and `block copy` give it. Of a longer one, the end is given. */
  blockOutputBytes: 64 * MEGABYTE,
  /** What the history view shows of one line, colours included. Find and `read` see all of it. */
  historyLineBytes: 512 * KILOBYTE,
  /** Characters in the text of `find` or `search`. */
  searchCharacters: 1000,
  /** Lines that `search` lists for one pane. */
  searchHits: 1000,
  /** A regular expression that needs longer than this for one file of history (2 MB) is stopped. */
  searchSeconds: 2,
  /** A link from `ember url` works once, within this time. */
  linkMinutes: 10,
  /** A window that has not connected for this long needs a new link. */
  windowTokenDays: 90,
  /** Closed sessions that `reopen` can bring back, of each machine. */
  closedSessions: 20,
  /** A closed session's output is kept this long. */
  closedHistoryMinutes: 10,
  /** Panes in one session. */
  panesInSession: 8,
  /** One pasted image, or one file dropped on a browser. */
  droppedFileBytes: 50 * MEGABYTE,
  /** Ember's copy of such a file is kept this long. */
  keptDropDays: 7,
  /** All of those copies together. Past it, the oldest go. */
  keptDropBytes: 500 * MEGABYTE,
  /** The number of those copies. Past it, the oldest go. */
  keptDrops: 500,
  /** Files in one drop on a browser. */
  filesInDrop: 50,
  /** With no session, client or run for this long, the host exits. */
  idleHostMinutes: 10,
  /** The size of `config.json`. */
  configBytes: MEGABYTE,
  /** One file for `theme import`. */
  themeFileBytes: MEGABYTE,
  /** Imported themes. */
  importedThemes: 1000,
  /** One recording for `replay`. */
  recordingBytes: 100 * MEGABYTE,
  /** How long `record --seconds` may go on. */
  recordingSeconds: 3600,
  /** The output that `record --seconds` may add. */
  recordedOutputBytes: 12 * MEGABYTE,
  /** An agent's latest output, held in memory for `ember record`. Between half of this and all is there. */
  keptOutputBytes: 2 * MEGABYTE,
  /** One brief. */
  briefBytes: MEGABYTE,
  /** Briefs for one session that have not ended. A further one is refused. */
  openBriefs: 200,
  /** All briefs that have not ended, together. */
  openBriefBytes: 64 * MEGABYTE,
  /** Ended briefs that are kept, with their replies. As many stranded ones are kept besides. */
  keptBriefs: 500,
  /** One wait for jobs, or for the answer to a question on the panel. A longer one is shortened. */
  waitSeconds: 300,
  /** How long `spawn` waits for an agent to come up, before it reports that it has not. */
  agentStartSeconds: 60,
  /** One job's report. A longer one is cut, and says so. */
  reportCharacters: 32_000,
  /** The reports in one tool call's result. Those that do not fit must be asked for alone. */
  reportsInCallCharacters: 66_000,
  /** Ended jobs that are kept, with their reports. */
  keptJobs: 200,
  /** The command of `exec --wait`. */
  commandCharacters: 30_000,
  /** Untracked files in one `panel diff`. */
  newFilesInDiff: 50,
  /** One document on the panel. */
  panelDocumentBytes: 5 * MEGABYTE,
  /** Documents in one panel's history. The oldest give way, but never an open question. */
  panelDocuments: 50,
  /** All the documents of one panel. Past it, the oldest give way. */
  panelHistoryBytes: 25 * MEGABYTE,
  /** Open questions on one panel. */
  panelQuestions: 10,
  /** Options of one such question. */
  panelOptions: 12,
  /** Characters in such a question, or in one of its options. */
  panelQuestionCharacters: 1000,
  /** Characters that a chip sends, and in the address of a website on the panel. */
  panelSendCharacters: 4000,
  /** Characters in an item for `todo add`. */
  todoCharacters: 4000,
  /** Lines of the todo list that its page draws. The commands see them all. */
  todoRows: 5000,
  /** Edits in one save from the Todo page. Further ones follow in the next. */
  todoEdits: 100,
  /** Changes that a todo check takes from one source. With more, it takes none. */
  todoProposals: 100,
  /** The prompt of one headless run. */
  promptBytes: 4 * MEGABYTE,
  /** Headless runs at one time. */
  runs: 4,
  /** PRDs that `afk --parallel` works on at once. */
  parallelPrds: 16,
  /** Characters of a slice's diff that the evaluator, or a fix slice, is shown. Each file gets a fair share. */
  loopDiffCharacters: 200_000,
  /** Runs that wait for a turn. A further one is refused. */
  queuedRuns: 64,
  /** All that one run prints. Past it, the run is ended. */
  runOutputBytes: 64 * MEGABYTE,
  /** Projects that are remembered. The one seen longest ago gives way. */
  projects: 500,
  /** One call to git for a card's badge. */
  gitSeconds: 15,
  /** One call to git that may check files out, run your hooks or reach a remote. */
  gitWriteSeconds: 300,
  /** What is kept of one call's output. */
  gitOutputBytes: 32 * MEGABYTE,
  /** Fetching a workspace's base. After that, Ember carries on with what it has. */
  fetchSeconds: 30,
  /** Workspaces that are not archived. */
  workspaces: 200,
  /** Characters in a workspace's name. */
  workspaceNameCharacters: 100,
  /** Files, such as `.env`, that are copied into a new workspace. */
  copiedFiles: 2000,
  /** A repository's settings file, or its `.worktreeinclude`. */
  repositorySettingsBytes: 256 * KILOBYTE,
  /** A workspace's archive script. After that the workspace stays as it is. */
  archiveScriptMinutes: 10,
  /** An agent that is spawned in a fresh workspace waits this long for its setup. */
  setupWaitSeconds: 120,
  /** While a window is open, each workspace's base is fetched this often. */
  baseFetchMinutes: 5,
  /** An untracked file that archiving puts in git. A larger one is kept in the archive's folder. */
  archivedFileBytes: 50 * MEGABYTE,
  /** An untracked file that the warning about conflicts looks at. */
  comparedFileBytes: 2 * MEGABYTE,
  /** Characters of an issue's text in a first brief. */
  issueBriefCharacters: 65_536,
  /** A package.json or a Makefile that is read for its scripts. */
  scriptFileBytes: 2 * MEGABYTE,
  /** Entries of each kind in the activity log. The oldest give way. */
  activityEntries: 5000,
  /** Maps. */
  maps: 100,
  /** Parts in one map. */
  mapParts: 5000,
  /** Connections in one map. */
  mapConnections: 20_000,
  /** Flows in one map, and steps in one flow. */
  mapFlows: 100,
  /** Levels of parts inside parts. */
  mapDepth: 12,
  /** Characters in a map's description, or in one text of a part. */
  mapTextCharacters: 4000,
  /** Sources of one map. */
  mapSources: 50,
  /** Entries in a map's list of changes. Older versions stay on disk, and `map show --at` opens them. */
  mapHistoryEntries: 200,
  /** Files of one folder that a scan looks at. A larger folder is refused. */
  mapFiles: 200_000,
  /** One manifest that a scan reads. */
  mapManifestBytes: 2 * MEGABYTE,
  /** One call to `gh` or `heroku`, or one request to a URL, for a map. */
  mapProbeSeconds: 20,
  /** Drawing one map for export. */
  mapExportSeconds: 120,
  /** One agent run for a map. */
  mapRunMinutes: 20,
  /** An agent's edit or read shows on the map for this long. */
  mapTouchMinutes: 30,
  /** One note, the todo list, or its archive. */
  noteBytes: 10 * MEGABYTE,
  /** Characters of a note that the window edits. A longer one opens read-only. */
  editedNoteCharacters: 1_000_000,
  /** Sessions that one session's agent may start. The orchestrator may have as many open. */
  spawns: 20,
  /** Sessions that one agent, or the orchestrator, may start in a minute. */
  spawnsInMinute: 10,
  /** Open sessions that one agent has started, past which it may run no command in a new one. */
  agentSessions: 40,
  /** Approvals that wait on one card. A further call is refused. */
  openApprovals: 20,
  /** An approval that has no answer for this long is withdrawn, and its call refused. */
  approvalMinutes: 20,
  /** Characters in one message to the orchestrator. Of one from it, as many are kept. */
  orchestratorTextCharacters: 100_000,
  /** Messages that wait for the orchestrator. A further one is refused. */
  queuedTurns: 10,
  /** Turns in a row that reports start. Further reports are held until a person speaks. */
  unaskedTurns: 10,
  /** One turn of the orchestrator, its waits included. */
  orchestratorTurnMinutes: 120,
  /** Messages and tool calls that are kept of one turn. The oldest give way. */
  orchestratorSteps: 200,
  /** Turns that are kept. The oldest give way. */
  orchestratorTurns: 200,
  /** All of those turns together. */
  orchestratorHistoryBytes: 2 * MEGABYTE,
  /** Characters of earlier turns that a turn is given. */
  recapCharacters: 32_000,
  /** Reports that one turn is given. The rest go to the next. */
  turnReports: 20,
  /** Characters of those reports together. Each gets an equal share. */
  turnReportCharacters: 96_000,
  /** One record in an agent's transcript. A longer one is skipped. */
  transcriptRecordBytes: 16 * MEGABYTE,
  /** Ids of requests and actions that one session remembers. Older ones are known again by their time. */
  rememberedUsageIds: 10_000,
  /** Characters that are kept of what an agent last said. */
  lastSaidCharacters: 32_000,
  /** A plan window that has not been reported for this long is no longer shown. */
  planWindowDays: 8,
  /** Issues that the Backlog takes from Linear, and from each GitHub repository. It says when there are more. */
  backlogIssues: 10_000,
  /** How often the trackers are asked again, while the Board is open. */
  backlogRefreshMinutes: 10,
  /** One request to Linear. */
  linearSeconds: 30,
  /** Characters in the description of a Linear issue that Ember writes. */
  linearTextCharacters: 100_000,
  /** One call to the keychain, which may wait for you to unlock it. */
  keychainSeconds: 60,
  /** Checkpoints that are kept for each working tree. */
  checkpoints: 100,
  /** An older checkpoint is pruned. */
  checkpointDays: 30,
  /** Taking one checkpoint. Past it, the turn goes on without one. */
  checkpointSeconds: 10,
  /** With more untracked files that are not ignored, no checkpoint is taken. */
  checkpointNewFiles: 10_000,
  /** A larger untracked file is left out of checkpoints and review. */
  checkpointFileBytes: 20 * MEGABYTE,
  /** Changed files that a diff lists. It says how many more there are. */
  reviewFiles: 10_000,
  /** Files in Review's tree. */
  treeFiles: 200_000,
  /** Folders that an open Review page watches on Linux. With more, it looks every few seconds instead. */
  watchedFolders: 20_000,
  /** A file that Review shows, or takes comments on. */
  reviewFileBytes: 10 * MEGABYTE,
  /** What Review shows of one file's diff. */
  hunksBytes: 16 * MEGABYTE,
  /** What `review diff` prints, and what a draft is given. */
  patchBytes: 80 * KILOBYTE,
  /** Commits that Review lists. */
  reviewCommits: 250,
  /** Threads in one review: this many of Ember's, and as many of GitHub's. */
  reviewThreads: 1000,
  /** Comments in one thread. */
  threadComments: 100,
  /** Characters in a comment, a commit's message or a pull request's text. */
  commentCharacters: 65_000,
  /** Lines of code that a thread quotes. */
  commentExcerptLines: 20,
  /** Lines of a failed check's log, up to its last error. */
  checkLogLines: 150,
  /** A commit or a push from Review, with its hooks. One in a terminal has no limit. */
  commitSeconds: 120,
  /** One call of Review's to `gh`. */
  githubSeconds: 60,
  /** How often GitHub is asked whether a workspace's pull request has been merged. */
  pullPollMinutes: 5,
  /** PRDs in one repository. */
  prds: 1000,
  /** One PRD, and `EMBER.md`. */
  prdBytes: MEGABYTE,
  /** Lines in one PRD. */
  prdLines: 5000,
  /** Criteria in one PRD. */
  prdCriteria: 500,
  /** The loop's `state.json`, and its `progress.txt`. */
  loopStateBytes: 64 * MEGABYTE,
  /** Chats that are open at once. */
  chats: 100,
  /** Entries in one page of a chat's timeline. */
  chatPageEntries: 200,
  /** Characters that a chat keeps of one tool call's output: its start and its end. */
  chatOutputCharacters: 32_000,
  /** Characters that a chat keeps of one tool call's input, and of its diffs together. */
  chatInputCharacters: 200_000,
  /** Characters in one entry of a reply. A longer one goes on in another. */
  chatTextCharacters: 200_000,
  /** One line that a chat's CLI prints. A longer one ends its process. */
  chatLineBytes: 64 * MEGABYTE,
  /** Messages in a chat's queue. */
  chatQueue: 50,
  /** One image in a chat. */
  chatImageBytes: 5 * MEGABYTE,
  /** Images in one message. */
  chatImages: 10,
  /** Characters of a timeline that are retold to a CLI that cannot resume or branch it: the latest. */
  chatRetoldCharacters: 100_000,
  /** How long a chat's CLI may take to start. */
  chatStartSeconds: 60,
  /** How long a chat's CLI may take to stop a turn, before its process is ended. */
  chatStopSeconds: 5,
  /** Results of one search of the chats. */
  chatHits: 50,
  /** One dictation, or one thing said in voice mode. What has been said by then is transcribed. */
  dictationSeconds: 150,
  /** How long the transcriber may take. */
  transcriberSeconds: 300,
  /** Silence after which voice mode turns the microphone off. */
  voiceModeQuietSeconds: 60,
  /** Characters of a reply that are read aloud: the first. */
  narratedCharacters: 8000,
  /** Other machines. */
  machines: 32,
  /** Sessions that are shown of one other machine. */
  machineSessions: 300,
  /** The documents that are copied from the panels of one other machine. Past it, further ones are not shown. */
  machinePanelBytes: 200 * MEGABYTE,
  /** One message on the link to another machine. */
  linkMessageBytes: 32 * MEGABYTE,
  /** The messages that are read from one other machine in a second. The rest wait there. */
  linkMessagesInSecond: 2000,
  /** What is read from one other machine in a second. The rest waits there. */
  linkBytesInSecond: 32 * MEGABYTE,
  /** How long ssh may take to sign in, not counting its questions. */
  linkSignInSeconds: 30,
  /** How long Ember on another machine may take to start and answer. */
  linkStartSeconds: 70,
  /** A link that is silent for this long is taken for lost, at either end. */
  linkSilenceSeconds: 15,
  /** The longest pause before a lost link is tried again. */
  linkRetrySeconds: 15,
  /** The pause before a link that needs a person is tried again without one. */
  linkBlockedMinutes: 5,
  /** One step of `remote install`. */
  installMinutes: 15,
  /** Paired devices. */
  devices: 16,
  /** Characters of a device's name. A longer one is cut. */
  deviceNameCharacters: 40,
  /** How long a pairing code can be used. */
  pairingMinutes: 5,
  /** A device that has not connected for this long must be paired again. */
  deviceDays: 30,
} as const;

export function describeBytes(bytes: number): string {
  if (bytes >= MEGABYTE) {
    return `${Math.round(bytes / MEGABYTE)} MB`;
  }
  return `${Math.round(bytes / KILOBYTE)} kB`;
}
