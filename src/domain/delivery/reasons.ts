/** The reasons on a receipt. They hold no names, so that the window can translate them. */
export const briefReasons = {
  behind: "Behind an earlier brief",
  typing: "Being typed",
  held: "Held in the input box until the prompt is free again",
  starting: "Waiting for the agent to start",
  busy: "Waiting for the turn to end",
  dialog: "Waiting for a dialog to close",
  draft: "Waiting for a draft to be sent or cleared",

  delivered: "Submitted",
  started: "The agent is working on it",
  background: "A job that it started is still running",
  finished: "The turn is over",

  cancelled: "Cancelled",
  cancelledInBox: "Cancelled, and left in the input box",
  sessionClosed: "The session was closed",
  hostStopped: "The host stopped",
  agentLeft: "The agent exited, or was suspended",
  paneClosed: "The agent's pane was closed",
  typedOver: "Someone typed before it was submitted, so it was left in the input box",
  notShown: "The agent's input box did not take it",
  boxEmptied: "The input box was emptied meanwhile, perhaps by sending it",
  notSubmitted: "The agent did not take the Enter, so it was left in the input box",
  noTurn: "It was submitted, but no turn began",
  stopped: "The turn was stopped",
  bug: "Ember hit a bug, which is in logs/host.log",
} as const;
