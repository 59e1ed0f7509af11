export const GRID_FIELDS = {
  ids: true,
  runs: {
    id: true,
    runId: true,
    state: true,
    revision: true,
    logicalDate: true,
    coverage: true,
    startedAt: true,
    endedAt: true,
    version: { id: true, timezone: true },
    taskStates: true,
    elementCounts: { taskId: true, state: true, count: true },
  },
  versions: { id: true, tasks: { id: true } },
} as const;
