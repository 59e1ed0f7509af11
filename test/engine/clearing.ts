import { instanceName } from "@zonda/core/runs";
import { expect } from "vitest";
import { clear, type ClearRequest } from "../../engine/src/repair/clear.ts";
import type { RunPicture, Stack } from "../support/stack.ts";

export const attemptsIn = ({ tasks }: RunPicture): Record<string, number> =>
  Object.fromEntries(Object.entries(tasks).flatMap(([name, { attempts }]) => (attempts > 0 ? [[name, attempts]] : [])));

/** Clears, and checks that the preview had said the same. */
export async function clearAsPreviewed(stack: Stack, request: ClearRequest): Promise<string[]> {
  const { cleared: preview } = await clear(stack.engine, { ...request, dryRun: true });
  expect((await clear(await stack.addEngine(), request)).cleared).toEqual(preview);
  return preview.map((one) => (request.runId ? instanceName(one) : `${one.runId} ${instanceName(one)}`));
}
