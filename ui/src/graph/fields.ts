import { SOURCE } from "../live/fields.ts";

/** Select these of a `DagVersion`, and it is a Shape. */
export const SHAPE_FIELDS = {
  tasks: {
    id: true,
    displayName: true,
    kind: true,
    color: true,
    description: true,
    group: true,
    mapped: true,
    mappedBy: true,
    source: SOURCE,
  },
  dependencies: { from: true, to: true, label: true, when: true },
  groups: { id: true, displayName: true, parent: true, source: SOURCE },
} as const;
