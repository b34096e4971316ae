/**
 * The database's `user_version` is how many of these it has had. Add to the end, and never change
 * one that has been released.
 */
export const migrations: ReadonlyArray<string> = [
  `
  CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE window_tokens (hash TEXT PRIMARY KEY, used_at INTEGER NOT NULL) STRICT;

  CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    position INTEGER NOT NULL,
    name TEXT,
    driver TEXT NOT NULL,
    saved TEXT NOT NULL,
    -- Null while it is open. Otherwise it counts up, so the highest was closed last.
    closed_order INTEGER
  ) STRICT;
  `,
  `
  CREATE TABLE briefs (
    id TEXT PRIMARY KEY,
    session TEXT NOT NULL,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    preview TEXT NOT NULL,
    sent_at INTEGER NOT NULL,
    delivered_at INTEGER,
    stranded INTEGER NOT NULL DEFAULT 0,
    text TEXT NOT NULL,
    reply TEXT
  ) STRICT;
  `,
  `
  CREATE TABLE projects (path TEXT PRIMARY KEY, seen_at INTEGER NOT NULL) STRICT;
  `,
  `
  CREATE TABLE panels (session TEXT PRIMARY KEY, state TEXT NOT NULL) STRICT;

  CREATE TABLE panel_contents (document TEXT PRIMARY KEY, session TEXT NOT NULL, content TEXT NOT NULL) STRICT;

  -- Not a foreign key: that would also fire each time a session's row is replaced.
  CREATE TRIGGER delete_panel AFTER DELETE ON sessions BEGIN
    DELETE FROM panels WHERE session = old.id;
    DELETE FROM panel_contents WHERE session = old.id;
  END;
  `,
  `
  CREATE TABLE activity (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    session TEXT,
    session_name TEXT,
    kind TEXT NOT NULL,
    -- Keeps what is read twice from a transcript from being logged twice.
    key TEXT UNIQUE,
    deed TEXT NOT NULL
  ) STRICT;

  CREATE INDEX activity_by_time ON activity (time, session);
  CREATE INDEX activity_by_kind ON activity (kind, time);
  CREATE INDEX activity_by_session ON activity (session, time);
  `,
  `
  CREATE TABLE orchestrator_turns (id INTEGER PRIMARY KEY, turn TEXT NOT NULL) STRICT;
  `,
  `
  -- A job is JSON, so new keys are optional.
  CREATE TABLE jobs (id TEXT PRIMARY KEY, job TEXT NOT NULL, reported INTEGER NOT NULL) STRICT;

  -- With no parent, the orchestrator started the session.
  CREATE TABLE origins (session TEXT PRIMARY KEY, parent TEXT, started_at INTEGER NOT NULL) STRICT;
  `,
  `
  CREATE TABLE spawn_counts (session TEXT PRIMARY KEY, count INTEGER NOT NULL) STRICT;

  CREATE TRIGGER delete_spawn_count AFTER DELETE ON sessions BEGIN
    DELETE FROM spawn_counts WHERE session = old.id;
  END;
  `,
  `
  CREATE TABLE usage (session TEXT PRIMARY KEY, figures TEXT NOT NULL) STRICT;

  CREATE TRIGGER delete_usage AFTER DELETE ON sessions BEGIN
    DELETE FROM usage WHERE session = old.id;
  END;
  `,
  `
  -- A source is "linear" or a project's path. Its list is JSON, so new keys are optional.
  CREATE TABLE backlog_lists (source TEXT PRIMARY KEY, list TEXT NOT NULL) STRICT;

  CREATE TABLE dismissed_issues (issue TEXT PRIMARY KEY) STRICT;

  -- A group is one of Linear's teams or projects.
  CREATE TABLE linear_links (linear_group TEXT PRIMARY KEY, project TEXT NOT NULL) STRICT;
  `,
  `
  -- A record is JSON, so new keys are optional.
  CREATE TABLE workspaces (id TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT;

  -- The scope is a project's path or, for a fork's PR, a workspace's id.
  CREATE TABLE trusted_scripts (
    scope TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (scope, fingerprint)
  ) STRICT;
  `,
  `
  -- A record is JSON, so new keys are optional. The root is a working tree, and main is its repository.
  CREATE TABLE checkpoints (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    main TEXT NOT NULL,
    root TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    record TEXT NOT NULL
  ) STRICT;

  CREATE INDEX checkpoints_by_root ON checkpoints (root);

  -- The scope is a workspace's id, or else a branch and a working tree.
  CREATE TABLE review_threads (id TEXT PRIMARY KEY, scope TEXT NOT NULL, record TEXT NOT NULL) STRICT;

  CREATE INDEX review_threads_by_scope ON review_threads (scope);

  -- The last comment that an agent was sent, for GitHub's threads too.
  CREATE TABLE review_sent (thread TEXT PRIMARY KEY, comment TEXT NOT NULL) STRICT;
  `,
  `
  -- A chat has its session's id, and outlives it. A record is JSON, with a version of its own.
  CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    turns INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    record TEXT NOT NULL
  ) STRICT;

  -- An entry's record is JSON, in the format of its chat's version.
  CREATE TABLE chat_entries (
    position INTEGER PRIMARY KEY,
    chat TEXT NOT NULL,
    id INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    kind TEXT NOT NULL,
    record TEXT NOT NULL,
    UNIQUE (chat, id)
  ) STRICT;

  CREATE INDEX chat_entries_by_kind ON chat_entries (kind, chat, turn);

  -- Only an index, whose rowid is an entry's position.
  CREATE VIRTUAL TABLE chat_words USING fts5 (text, content = '', contentless_delete = 1, tokenize = trigram);

  -- The id is a hash of the image, and the data is base64.
  CREATE TABLE chat_images (
    chat TEXT NOT NULL,
    id TEXT NOT NULL,
    media_type TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (chat, id)
  ) STRICT;
  `,
  `
  CREATE TABLE machines (name TEXT PRIMARY KEY, target TEXT NOT NULL, paused INTEGER NOT NULL) STRICT;
  `,
  `
  -- The hash is that of the device's token.
  CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL,
    name TEXT NOT NULL,
    may_type INTEGER NOT NULL,
    paired_at INTEGER NOT NULL,
    seen_at INTEGER NOT NULL
  ) STRICT;
  `,
];
