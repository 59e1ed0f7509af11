import { resolve } from "node:path";
import { Worker } from "@zonda/worker/worker";
import { catchInterrupts, whenAborted } from "../interrupts.ts";
import { logReady } from "../production/log.ts";
import { playRole } from "../production/role.ts";
import { DAG_FOLDER, DEFAULT_PORT, LOOPBACK } from "../usage/options.ts";
import { drain } from "../wiring/drain.ts";

export interface WorkerOptions {
  queues: string[];
  concurrency: number;
}

export async function worker({ queues, concurrency }: WorkerOptions): Promise<void> {
  await playRole("worker", async ({ settings, env, log }, engine) => {
    const { publicUrl = `http://${LOOPBACK}:${DEFAULT_PORT}` } = settings;
    // It need not exist: code runs as if its files were there, and so finds this folder's node_modules.
    const folder = resolve(DAG_FOLDER);
    const interrupts = catchInterrupts();
    await using running = await Worker.start(engine, { queues, concurrency, folder, env, publicUrl });
    logReady(log, { url: publicUrl, queues, concurrency });

    await whenAborted(interrupts.first);
    log.info({ running: running.busy }, "Shutting down once the running tasks end. A second signal stops them.");
    await drain(running, interrupts, (news) => log.warn(news));
  });
}
