/** The variables that Ember sets for one process tree. None is handed on to another tree. */

/** Identifies a tree, so that a process is found even after it has detached. */
export const TREE_VARIABLE = "EMBER_TREE";

/** Identifies one attached launch of an agent. */
export const LAUNCH_VARIABLE = "EMBER_ATTACH_ID";

/** Tells a check or an agent that a loop started it, and in which checkout. */
export const LOOP_VARIABLE = "EMBER_LOOP";

/** JSON: what each variable held before Ember changed it to attach to an agent, or null if it was unset. */
export const REPLACED_VARIABLE = "EMBER_ATTACH_REPLACED";

/** The folder, at the top of Ember's home, that holds the agents' shims and what they hand to the agents. */
export const ATTACH_FOLDER = "attach";

export const PER_TREE_VARIABLE = /^EMBER_(SESSION|TREE|BRIDGE_.*|ATTACH_.*|SHELL_.*|DESKTOP_.*)$/;
