import { PAGE_INFO } from "@zonda/client/pages";

export const PAGE_SIZE = 50;

/** What every paged list selects beside its `nodes`. */
export const PAGING = { totalCount: true, pageInfo: PAGE_INFO } as const;
