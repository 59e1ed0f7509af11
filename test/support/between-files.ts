import { afterAll, vi } from "vitest";

// The next file may run in this process.
afterAll(() => void vi.useRealTimers().unstubAllEnvs().unstubAllGlobals());
