import { agents } from "../src/agents/list.ts";
import { projectRoot } from "./build/paths.ts";
import { findViolations } from "./imports/violations.ts";

const violations = findViolations(
  projectRoot,
  agents.map((agent) => agent.id),
);
for (const violation of violations) {
  console.error(violation);
}
process.exitCode = violations.length > 0 ? 1 : 0;
