import type { Manifest } from "@zonda/core/dags";
import type { SourcePosition } from "@zonda/core/errors";
import type { Read } from "../live/use-query.ts";
import { SHAPE_FIELDS } from "./fields.ts";

export interface ShapeTask {
  id: string;
  displayName?: string | null;
  kind: string;
  color?: string | null;
  description?: string | null;
  group?: string | null;
  mapped: boolean;
  mappedBy?: string | null;
  source?: SourcePosition | null;
}

export interface ShapeEdge {
  from: string;
  to: string;
  label?: string | null;
  when?: unknown[] | null;
}

interface ShapeGroup {
  id: string;
  displayName?: string | null;
  parent?: string | null;
  source?: SourcePosition | null;
}

/** What is drawn of one version of a DAG, whether it came from a file or from a server. */
export interface Shape {
  /** Each after those upstream of it. */
  tasks: ShapeTask[];
  dependencies: ShapeEdge[];
  groups: ShapeGroup[];
}

export function shapeOfManifest({ tasks, groups }: Manifest): Shape {
  return {
    tasks: tasks.map(({ id, displayName, kind, color, description, group, map, mappedBy, source }) => {
      return { id, displayName, kind, color, description, group, mapped: map !== undefined, mappedBy, source };
    }),
    dependencies: tasks.flatMap(({ id, upstream }) => upstream.map((edge) => ({ ...edge, to: id }))),
    groups,
  };
}

export function readRunShape(dagId: string, runId: string): Read<Shape & { id: string }> {
  return async (api, options) =>
    (await api.query({ run: { __args: { dagId, runId }, version: { id: true, ...SHAPE_FIELDS } } }, options)).run
      .version;
}

/** Where a task or a group is defined. */
export function sourceOf({ tasks, groups }: Shape, id: string): SourcePosition | undefined {
  return [...tasks, ...groups].find((each) => each.id === id)?.source ?? undefined;
}

/** Of the tasks and groups that have one, by id. */
export function displayNamesOf({ tasks, groups }: Shape): Map<string, string> {
  return new Map([...tasks, ...groups].flatMap(({ id, displayName }) => (displayName ? [[id, displayName]] : [])));
}
