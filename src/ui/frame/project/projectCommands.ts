import { findProject } from "../../../domain/project/project.ts";
import { callHost, type WindowCommands } from "../../state/commands.ts";
import { openProjects, projectFilter } from "../../state/surroundings.ts";
import { t } from "../../state/translate.ts";

async function filterBy(reference: string): Promise<void> {
  const open = [...openProjects.value].map(([path, name]) => ({ path, name }));
  const project = findProject(open, reference) ?? findProject(await callHost("projects", {}), reference);
  if (project === undefined || !openProjects.value.has(project.path)) {
    throw new Error(
      t("No session is in a project called “{reference}”. See `ember projects`.", { reference }),
    );
  }
  projectFilter.value = project.path;
}

export const projectCommands: WindowCommands = {
  "project filter": {
    async run({ project = "" }) {
      if (project === "") {
        projectFilter.value = null;
      } else {
        await filterBy(project);
      }
    },
  },
};
