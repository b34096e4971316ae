import { pathToFileURL } from "node:url";
import * as Schema from "effect/Schema";
import { type ParseError, parse } from "jsonc-parser";
import type { Additions } from "../../domain/attach/attach.ts";
import type { Environment } from "../../domain/host/localProtocol.ts";
import { shape } from "../../domain/json/shape.ts";

const pluginList = shape({ plugin: Schema.optionalKey(Schema.Array(Schema.Unknown)) });

/** OpenCode merges this variable over its files, and adds its plugins to theirs. */
export function withPlugin(environment: Environment, file: string): Additions {
  const errors: ParseError[] = [];
  const users = parse(environment.OPENCODE_CONFIG_CONTENT || "{}", errors, { allowTrailingComma: true });
  const plugins = pluginList(users);
  if (errors.length > 0 || !plugins) {
    return {};
  }

  const config = { ...users, plugin: [...(plugins.plugin ?? []), pathToFileURL(file).href] };
  return { environment: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config) } };
}
