/** The limits that `limits.test.ts` does not try. A new one that refuses input belongs in one of its tables. */

/** These need a scene that a test of `npm test` already sets. Each is given with that test's title. */
export const testedWithFeature = {
  spawns: "10 spawns a minute and 20 in all get through, when all are asked for at once",
  spawnsInMinute: "10 spawns a minute and 20 in all get through, when all are asked for at once",
  agentSessions: "a command's terminal is no spawn, but only so many may be open",
  openApprovals: "only so many approvals wait, and they leave the panel's questions alone",
  linkMessageBytes: "a wire joins lines that come in pieces, and breaks on one past the limit",
  transcriptRecordBytes: "a record past the limit is skipped, and a long reply is cut",
};

const names = (list: string) => list.trim().split(/\s+/);

export const refusesNothing = {
  "how long Ember waits": names(`
    searchSeconds waitSeconds agentStartSeconds gitSeconds gitWriteSeconds fetchSeconds
    archiveScriptMinutes setupWaitSeconds mapProbeSeconds mapExportSeconds mapRunMinutes approvalMinutes
    orchestratorTurnMinutes linearSeconds keychainSeconds checkpointSeconds commitSeconds githubSeconds
    chatStartSeconds chatStopSeconds dictationSeconds transcriberSeconds voiceModeQuietSeconds
    linkSignInSeconds linkStartSeconds linkSilenceSeconds installMinutes idleHostMinutes`),
  "how often or how fast it works": names(`
    runs baseFetchMinutes backlogRefreshMinutes pullPollMinutes linkMessagesInSecond linkBytesInSecond
    linkRetrySeconds linkBlockedMinutes unaskedTurns turnReports watchedFolders`),
  "how long something lasts": names(`
    linkMinutes windowTokenDays closedHistoryMinutes keptDropDays mapTouchMinutes planWindowDays
    checkpointDays pairingMinutes deviceDays`),
  "the oldest give way": names(`
    blocks closedSessions keptDropBytes keptDrops keptOutputBytes keptBriefs keptJobs panelDocuments
    panelHistoryBytes projects mapHistoryEntries orchestratorSteps orchestratorTurns
    orchestratorHistoryBytes rememberedUsageIds checkpoints`),
  "a part is kept or shown": names(`
    blockCommandCharacters blockOutputBytes historyLineBytes recordedOutputBytes reportCharacters
    reportsInCallCharacters newFilesInDiff todoRows loopDiffCharacters gitOutputBytes copiedFiles
    archivedFileBytes comparedFileBytes issueBriefCharacters editedNoteCharacters recapCharacters
    turnReportCharacters lastSaidCharacters backlogIssues checkpointFileBytes reviewFiles treeFiles
    hunksBytes patchBytes reviewCommits commentExcerptLines checkLogLines chatOutputCharacters
    chatInputCharacters chatTextCharacters chatRetoldCharacters chatHits narratedCharacters
    machineSessions machinePanelBytes deviceNameCharacters`),
};
