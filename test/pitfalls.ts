/**
 * Mistakes that a terminal for agents is apt to make, each with the titles of the tests that keep Ember from it.
 * `unit/coverage.test.ts` fails when one of those tests is gone or renamed. `git grep` finds a title.
 */
export const pitfalls: Record<string, string[]> = {
  // Shells
  "Children inherit the variables of the npm, Electron or agent that started Ember": [
    "keeps the user's settings, and drops what described the parent",
    "loses all that npm added, and nothing that was there before",
    "falls back to the host's own when the shell fails, and does not remember the failure",
  ],
  "A CLI that only a login shell has on its PATH seems not to be installed": [
    "is read from %s",
    "is read once for a burst, and again after a program was not found",
    "a login shell that never finishes holds up nothing, and is asked again",
  ],
  "Attaching to an agent defeats the user's alias, ZDOTDIR, per-folder variables or config folder": [
    "with integration off, prints no marks but keeps the shims ahead of a rewritten PATH",
    "reads each of the user's files once and in order, from their ZDOTDIR",
    "an agent behind a function and a prompt hook like direnv's is followed and billed in its own config folder",
    "give Codex a notify, by CODEX_HOME and profile, that Ember's calls",
    "it is the one in the folder that CLAUDE_CONFIG_DIR names",
    // Claude Code's hooks name its transcript, which here is outside any config folder.
    "%s comes to what was billed, and to what it did",
  ],
  "Processes outlive the session that started them": [
    "ends a closed session's whole tree, and the waits on it",
    "all end with it, however they were started, and another terminal's do not",
    "closing a chat ends its CLI, and the servers that it started",
  ],
  "The shim clashes with the user's flags, swallows a subcommand, adds prose or starts itself": [
    "a typed agent gets flags only, reports through its hooks, and hands the card back",
    "%s is started as typed",
    "the rest of the user's --settings is repeated after them",
    "a wrapper that looks for the next program of its name is attached once",
    "takes no shim, link to a shim, namesake or project's file for a CLI",
  ],

  // Keys and screens
  "Shift+Enter submits an agent's prompt, or prints an escape sequence in a shell": [
    "Shift+Enter, pasted lines, dropped files and pasted images suit the program",
  ],
  "A shortcut takes a key from an IME or from AltGr, or composed text is typed twice": [
    "is left to the program: %s",
    "gives wide characters two cells, keeps true colour, and commits an IME's text once",
    "an agent gets an answer, a pointed row and a confirmed proposal, and a dev server shows",
  ],
  "A dropped file or a pasted image reaches the program as nothing, or as a path that falls apart": [
    "Shift+Enter, pasted lines, dropped files and pasted images suit the program",
  ],
  "A redraw throws the reader out of the scrollback": [
    "holds the reading position while a program clears its scrollback and prints it again",
  ],
  "Many panes use up the browser's WebGL contexts, and go blank": [
    "uses the DOM without a GPU, WebGL only while visible, and the DOM again when the context is lost",
  ],
  "A window where nothing happens goes on drawing": [
    "the caret glides, trails, dips, pulses and rests, and stands in for the program's cursor",
    "sessions slide, the sidebar follows, cues sound, and then all is still",
    "draws nothing while idle, though a program asks for a blinking cursor",
  ],

  // States
  "A turn that ends without a hook stays working, or a failed one counts as done": [
    "Esc leaves working within a second, though no hook fires",
    "a refused tool clears the question within a second, and is not done",
    "an API error leaves working within a second, though no hook fires",
    "a rate limit is an error within a second, though no hook fires",
    "an error is never done, even when the end-of-turn hook fires",
  ],
  "Something that only looks like a question or like work calls the user": [
    "a reply that quotes an error, a spinner and a picker is just done",
    "an idle notice is not a question, and not work",
    "a tool that approves itself is not a question",
  ],
  "A turn seems over for a moment, and whoever waits for it is told so": [
    "one frame without the spinner, or half drawn, does not end the turn",
    "it stays working while a background job runs, and is done after the turn that follows",
    "does not finish on a turn that seems done with no reply, and then goes on",
    "stays started while a job of its turn runs, without holding up the next brief",
  ],

  // Briefs, usage and restarts
  "Text that is typed for someone else answers a dialog, or joins a draft": [
    "through a trust dialog, a draft, a turn and a permission prompt",
    "for a %s at paste %i, and then arrives once",
    "an answer is delivered once, and nothing from the panel lands in a picker",
    "reports a dialog, a slow start and an exit, and types nothing",
    "no key of an agent's answers a permission prompt, even one that comes up between two keys",
  ],
  "An agent takes a brief for a command, a mention or the end of a paste": [
    "once, as plain text and in its place, when fifty are sent at once",
    "the pastes for $name add up to the brief, and hold no key",
  ],
  "Tokens are counted again for each time that a transcript repeats them": [
    "a message counts once, as last recorded, through cut lines, junk and a rewritten file",
    "a message that a resumed conversation copies into its new file counts once",
    "totals go on through /clear, a second pane, a restart and a reopening; the past is never counted",
  ],
  "After a restart everything starts at once": [
    "an agent sleeps until its card is opened, resumes its conversation, and leaves a shell",
    "after a restart, shells start one at a time and agents not at all",
    "agents that briefs wake together start three at a time, and one that is opened goes ahead",
  ],

  // Git
  "A badge's git takes the index's lock from the user's own": [
    "no program that a repository names is run, and its index is left alone",
    "calls on one repository never overlap, and a failure is told with its cause",
  ],
  "Git waits for a passphrase where nobody can type one": [
    "a fetch that wants a passphrase fails with the reason, and work goes on",
    "a commit leaves secrets out, and a hook, a passphrase and a rejected push each say what to do",
  ],
  "A checkpoint reads a whole large tree, and holds up the turn": [
    "a snapshot reads no file that the index shows to be unchanged",
    "a snapshot has a time limit, and the home folder is refused",
    "each turn has a checkpoint and a diff, gets the comments, and goes on without one in a huge repository",
  ],
  "A worktree that is gone, taken or someone else's blocks the work, or is deleted": [
    "a failure leaves nothing, and a branch that is checked out elsewhere is offered",
    "a folder removed by hand comes back, what Ember did not make is never deleted, and removing is final",
  ],
  "A new worktree cannot run: it has no .env, no submodules or no free port": [
    "ten at once all succeed, whatever their names, each with a free port and the .env files",
    "a new workspace says which files it was given",
    "a submodule is initialised, and keeps its unpushed commits and edits through an archive",
  ],
  "Archiving loses work that git does not hold, or deletes through a link": [
    "archive then restore gives back identical files, and no secret reaches git",
  ],

  // The host and the loop
  "A website reaches the host through the user's browser": [
    "opens only with a token, from Ember's own page",
    "a foreign Host or Origin is refused, even for the page, and does not use a link up",
    "a preflight from another origin is granted nothing",
  ],
  "The loop spends a night on an agent that is signed out or gets nowhere": [
    "no setting takes the loop's cap on %s away",
    "waits for a rate limit within the time cap, and stops at once when signed out",
    "stops after five errors in a row, a timeout among them, and leaves the tree clean",
    "passes nothing on a garbled verdict, or when the evaluator crashes",
    "ends a run at the time cap",
    "lets the evaluator decide from the code after three runs with no change",
    "refuses a dirty tree, which --clean stashes without Ember's own files, and stops at the spending cap",
  ],
};
