/** How review is put to a model. Every attached agent pays for these words. */

import { ACTS, READS } from "../mcp/hints.ts";
import type { ToolSpec } from "../mcp/tool.ts";
import { CHECKOUT_FIELDS } from "./fields.ts";

/** Ember's gate asks before anything reaches GitHub. */
const OWN_CHECKOUT = { harmless: true, without: CHECKOUT_FIELDS };

export const diffTool: ToolSpec = {
  ...OWN_CHECKOUT,
  name: "review_diff",
  description: "Get the diff that the user reviews, untracked files included.",
  annotations: { ...READS, title: "See the diff" },
  without: [...CHECKOUT_FIELDS, "at"],
};

export const commentsTool: ToolSpec = {
  ...OWN_CHECKOUT,
  name: "review_comments",
  description: "List the open review threads on your code, GitHub's too.",
  annotations: { ...READS, title: "List review comments" },
  without: [...CHECKOUT_FIELDS, "all"],
};

export const commentTool: ToolSpec = {
  ...OWN_CHECKOUT,
  name: "review_comment",
  description: "Start a review thread on lines of a file, for the user to see.",
  annotations: { ...ACTS, title: "Comment on lines" },
  without: [...CHECKOUT_FIELDS, "side", "blob"],
};

export const replyTool: ToolSpec = {
  ...OWN_CHECKOUT,
  name: "review_reply",
  description: "Reply to a review thread, and resolve it if it is dealt with.",
  annotations: { ...ACTS, title: "Reply to a review comment", openWorldHint: true },
};
