// tsc checks this file; nothing runs it.
import { expectTypeOf } from "vitest";
import type { OutputOf } from "zonda";
import type { sync } from "../../examples/sync/sync.ts";

expectTypeOf<OutputOf<typeof sync>>().toEqualTypeOf<{ contacts: number; cursor: number; receipt: string }>();
