import { describeBytes, limits } from "../limits.ts";

export const TOO_MUCH_UNREAD = `Nothing was typed: the program would have over ${describeBytes(limits.unreadInputBytes)} of input unread. Wait for it to read, or close its pane.`;
