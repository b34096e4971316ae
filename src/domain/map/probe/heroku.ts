/** What Heroku's CLI is asked about an app, and what its answers mean. Config vars are never asked for. */
import * as Schema from "effect/Schema";
import { maybe } from "../../json/shape.ts";
import { counted } from "../../text/counted.ts";
import { oneLine } from "../../text/oneLine.ts";
import type { Health } from "../source.ts";
import type { Reading } from "./reading.ts";

const Release = Schema.Struct({
  version: Schema.Int,
  status: maybe(Schema.String),
  description: maybe(Schema.String),
  addon_plan_names: maybe(Schema.Array(Schema.String)),
});

const Dyno = Schema.Struct({ type: Schema.String, state: Schema.String, size: maybe(Schema.String) });

export const releasesQuery = {
  args: (app: string) => ["releases", "--app", app, "--num", "10", "--json"],
  answer: Schema.fromJsonString(Schema.Array(Release)),
};

export const dynosQuery = {
  args: (app: string) => ["ps", "--app", app, "--json"],
  answer: Schema.fromJsonString(Schema.Array(Dyno)),
};

/** These come and go, and say nothing of the app's health. */
const ONE_OFF = ["run", "release", "scheduler"];

/** An idle dyno sleeps until it is asked for something. */
const WELL = ["up", "idle", "starting"];

function healthOf(well: number, all: number, hasFailedRelease: boolean): Health {
  if (well === 0) {
    return "down";
  }
  return well < all || hasFailedRelease ? "degraded" : "ok";
}

export function readHeroku(
  listed: ReadonlyArray<typeof Release.Type>,
  all: ReadonlyArray<typeof Dyno.Type>,
): Reading {
  const releases = listed.toSorted((first, second) => second.version - first.version);
  const live = releases.find(({ status }) => status !== "failed" && status !== "pending");
  const failed = releases[0]?.status === "failed" ? releases[0] : undefined;
  const dynos = all.filter(({ type }) => !ONE_OFF.includes(type));
  const well = dynos.filter(({ state }) => WELL.includes(state)).length;

  const facts = [
    live === undefined ? "no release" : `v${live.version}`,
    dynos.length === 0 ? "no dynos" : `${well} of ${counted(dynos.length, "dyno")} up`,
    ...(failed === undefined ? [] : [`v${failed.version} failed`]),
  ];
  return {
    health: healthOf(well, dynos.length, failed !== undefined),
    detail: facts.join(", "),
    mark: `v${live?.version ?? 0}`,
    findings: {
      releases: releases.map(({ version, description }) => `v${version} ${oneLine(description ?? "", 200)}`),
      addons: live?.addon_plan_names ?? [],
      dynos,
    },
  };
}
