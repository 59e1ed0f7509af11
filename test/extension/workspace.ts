import { mkdir, rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import { CHECKOUT, Project } from "../support/cli.ts";

/** A project in which `zonda` is installed, as the extension needs. */
export async function workspaceWith(files: Record<string, string>): Promise<Project> {
  const project = await Project.create({ "package.json": '{ "type": "module" }', ...files });
  await rm(project.path("node_modules"));
  await mkdir(project.path("node_modules"));
  await symlink(CHECKOUT, project.path("node_modules/zonda"), "junction");
  await symlink(join(CHECKOUT, "node_modules", "zod"), project.path("node_modules/zod"), "junction");
  return project;
}
