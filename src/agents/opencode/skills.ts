import { join } from "node:path";
import type { AttachTools, SkillSet, SkillsAttach } from "../../domain/attach/attach.ts";
import { SHARED_FOLDER, type SkillFolders, type SkillPlace } from "../../domain/skills/skill.ts";
import { configFolder } from "./folder.ts";
import { withPlugin } from "./plugins.ts";

const PLUGIN_FILE = "ember-skills.js";

/** The folders of other CLIs that it reads, under the home and in a project alike. */
function externalFolders({ environment }: SkillPlace): ReadonlyArray<string> {
  const isOff = (what: string) => /^(1|true)$/i.test(environment[`OPENCODE_DISABLE_${what}`] ?? "");
  const borrowed = isOff("CLAUDE_CODE") || isOff("CLAUDE_CODE_SKILLS") ? [] : [".claude/skills"];
  return isOff("EXTERNAL_SKILLS") ? [] : [SHARED_FOLDER, ...borrowed];
}

export const skillFolders: SkillFolders = {
  home: configFolder,
  user(place) {
    const { environment, userHome } = place;
    const own = [
      configFolder(place),
      join(userHome, ".opencode"),
      environment.OPENCODE_CONFIG_DIR || [],
    ].flat();
    return [
      ...externalFolders(place).map((folder) => join(userHome, folder)),
      ...own.map((folder) => join(folder, "skills")),
    ];
  },
  project: (place) => [...externalFolders(place), ".opencode/skills"],
};

/** A plugin, because a list in inline config would replace the user's own. */
function plugin({ folder }: SkillSet, { bridgeModule }: AttachTools): string {
  return `import { isAttachedProcess } from ${JSON.stringify(bridgeModule)};

async function config(settings) {
  const paths = [${JSON.stringify(join(folder, "skills"))}, ...(settings.skills?.paths ?? [])];
  settings.skills = { ...settings.skills, paths };
}

export const EmberSkills = async () => (isAttachedProcess() ? { config } : {});
`;
}

export const skills: SkillsAttach = {
  files: (set, tools) => ({ [PLUGIN_FILE]: plugin(set, tools) }),
  additions: ({ environment }, { folder }) => withPlugin(environment, join(folder, PLUGIN_FILE)),
};
