export const PAGE_SIZE = 50;

/** What every paged list selects beside its `nodes`. */
export const PAGING = { totalCount: true, pageInfo: { hasNextPage: true, endCursor: true } } as const;
