import { onTestFinished } from "vitest";
import { limits } from "../../src/domain/limits.ts";

/** For a host in this process, until the test ends. */
export function lowerLimit(name: keyof typeof limits, value: number) {
  const usual = limits[name];
  Object.assign(limits, { [name]: value });
  onTestFinished(() => void Object.assign(limits, { [name]: usual }));
}
