import { join } from "node:path";
import type { SkillsAttach } from "../../domain/attach/attach.ts";
import { hasFlag } from "../../domain/attach/commandLine.ts";
import { SHARED_FOLDER, type SkillFolders } from "../../domain/skills/skill.ts";
import { agentFolder } from "./folder.ts";

export const skillFolders: SkillFolders = {
  home: agentFolder,
  user: (place) => [join(place.userHome, SHARED_FOLDER), join(agentFolder(place), "skills")],
  project: () => [SHARED_FOLDER, ".pi/skills"],
};

export const skills: SkillsAttach = {
  // Pi would load a named folder even when told to load no skills.
  additions: ({ args }, { folder }) =>
    hasFlag(args, "--no-skills", "-ns") ? {} : { args: ["--skill", join(folder, "skills")] },
};
