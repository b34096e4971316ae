import { expect, it } from "vitest";
import { isNewer } from "../../../src/domain/host/localProtocol.ts";

const build = (version: string) => ({ id: version, version, builtAt: 0 });

it("takes a release for an update of its own beta, and never the reverse", () => {
  expect(isNewer(build("1.0.0"), build("1.0.0-beta.2"))).toBe(true);
  expect(isNewer(build("1.0.0-beta.2"), build("1.0.0"))).toBe(false);
  expect(isNewer(build("1.0.0-beta.10"), build("1.0.0-beta.2"))).toBe(true);
});
