import type { AttemptId } from "@zonda/engine/executions/journal";
import type { PrismaClient } from "@zonda/prisma/database";
import { type LogPage, readLogPage } from "../reads/logs.ts";
import type { Look } from "./follow.ts";

/** Its first page may be empty: that tells the client which attempt it follows. */
export function lookAtLog(prisma: PrismaClient, log: AttemptId, start: number): Look<LogPage> {
  let offset = start;
  let isFirst = true;
  return async function* () {
    for (;;) {
      const page = await readLogPage(prisma, log, offset);
      if (isFirst || page.text !== "" || page.finished) yield page;
      [offset, isFirst] = [page.offset, false];
      if (offset >= page.size) return page.finished ? "ended" : "open";
    }
  };
}
