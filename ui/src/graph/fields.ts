const source = { file: true, line: true, column: true } as const;

/** Select these of a `DagVersion`, and it is a Shape. */
export const SHAPE_FIELDS = {
  tasks: { id: true, kind: true, color: true, description: true, group: true, mapped: true, mappedBy: true, source },
  dependencies: { from: true, to: true, label: true, when: true },
  groups: { id: true, parent: true, source },
} as const;
