import type { EdgeSpec, GroupSpec, TaskSpec } from "@zonda/core/manifest";
import { builder } from "./builder.ts";
import { SourcePositionType } from "./failure.ts";

export const DependencyType = builder.objectRef<EdgeSpec & { to: string }>("Dependency").implement({
  description: "An edge of a graph. One to or from a group is spelled out task by task.",
  fields: (t) => ({
    from: t.exposeString("from", { description: "The id of the upstream task." }),
    to: t.exposeString("to", { description: "The id of the downstream task." }),
    label: t.exposeString("label", { nullable: true, description: "The text to draw on it." }),
  }),
});

export const TaskType = builder.objectRef<TaskSpec>("Task").implement({
  description: "A task, as one version of a DAG defines it.",
  fields: (t) => ({
    id: t.exposeString("id", { description: "Unique in its DAG. Inside a group it is `group.task`." }),
    kind: t.exposeString("kind", { description: '"code", "empty" or the kind of its operator.' }),
    color: t.exposeString("color", { nullable: true, description: "The colour of its operator." }),
    description: t.exposeString("description", { nullable: true, description: "What its author says of it." }),
    group: t.exposeString("group", { nullable: true, description: "The id of the innermost group that holds it." }),
    source: t.expose("source", { type: SourcePositionType, nullable: true, description: "Where it is defined." }),
    triggerRule: t.exposeString("triggerRule", { description: "When it runs, such as all_success." }),
    retries: t.exposeInt("retries", { description: "How often it is tried again after a failure." }),
    retryDelayMs: t.exposeFloat("retryDelayMs", { description: "The pause before its first retry." }),
    timeoutMs: t.exposeFloat("timeoutMs", { nullable: true, description: "How long one attempt may take." }),
    queue: t.exposeString("queue", { description: "The queue that workers take it from." }),
    priority: t.exposeInt("priority", { description: "Higher goes first." }),
  }),
});

export const TaskGroupType = builder.objectRef<GroupSpec>("TaskGroup").implement({
  description: "A group of tasks.",
  fields: (t) => ({
    id: t.exposeString("id", { description: "Unique in its DAG." }),
    parent: t.exposeString("parent", { nullable: true, description: "The id of the group that holds it." }),
    source: t.expose("source", { type: SourcePositionType, nullable: true, description: "Where it is defined." }),
  }),
});
