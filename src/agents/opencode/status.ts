import type { StatusRules } from "../../domain/status/rules.ts";

export const status: StatusRules = {};
