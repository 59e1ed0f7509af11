import type { AboutOptions } from "../about.ts";
import { boolean, type Reader, string } from "./readers.ts";

export const ABOUT_READERS = { displayName: string, docs: string } satisfies Record<
  keyof AboutOptions,
  Reader<unknown>
>;

export const GROUP_READERS = { ...ABOUT_READERS, prefixIds: boolean };
