import type { Attach } from "../../domain/attach/attach.ts";

/**
 * Unverified. Its hooks can be set only in the user's or the project's own files, and a wrong flag
 * would stop it from starting. So its shim adds nothing, and only says that it has been launched.
 */
export const attach: Attach = {
  commandLine: {
    plainArguments: ["logout", "update", "upgrade"],
    flagsWithNames: ["--workspace"],
    conversationWords: ["resume"],
  },
};
