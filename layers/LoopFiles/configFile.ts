/** `.ember/config.json`. */
import { readdir } from "node:fs/promises";
import * as Result from "effect/Result";
import type { ReadConfig } from "../../services/LoopFiles.ts";
import { limits } from "../../src/domain/limits.ts";
import { defaultConfig } from "../../src/domain/loop/config.ts";
import { decodeConfig } from "../../src/domain/loop/decode.ts";
import { detectChecks, READ_FOR_CHECKS } from "../../src/domain/loop/detectChecks.ts";
import { loopPaths } from "../../src/domain/loop/paths.ts";
import { asJson, readText, refusal, writeWhole } from "./disk.ts";
import { makeFolder } from "./stateFile.ts";

async function checksIn(root: string): Promise<ReadonlyArray<string>> {
  const names = new Set(await readdir(root));
  const texts = new Map<string, string>();
  for (const name of READ_FOR_CHECKS.filter((wanted) => names.has(wanted))) {
    const file = await readText(root, name, limits.configBytes).catch(() => undefined);
    texts.set(name, file?.text ?? "");
  }
  return detectChecks({ names, texts });
}

export async function readConfig(root: string): Promise<ReadConfig> {
  const file = await readText(root, loopPaths.config, limits.configBytes);
  if (file !== undefined && file.text.trim() !== "") {
    return { ...Result.getOrThrowWith(decodeConfig(file.text), refusal), exists: true };
  }
  const checks = { ...defaultConfig.checks, default: await checksIn(root) };
  return { config: { ...defaultConfig, checks }, exists: false, warnings: [] };
}

export async function prepare(root: string): Promise<ReadConfig> {
  const read = await readConfig(root);
  await makeFolder(root);
  if (!read.exists) {
    await writeWhole(root, loopPaths.config, asJson(read.config));
  }
  return read;
}
