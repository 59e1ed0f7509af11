export { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, type PageArguments, pageSize } from "./listing.ts";
