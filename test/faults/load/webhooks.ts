// A signed delivery starts a run. Its sender posts it to two servers at once, each until it is acknowledged.
import { createHmac } from "node:crypto";
import { dag } from "zonda";
import type { Part } from "./part.ts";
import { tally } from "./queries.ts";

const SECRET = "the signing secret of a trial";

export const webhooks: Part = {
  dags: ({ common, noted }) => [
    dag(
      "webhooks",
      { ...common, webhooks: { hook: { signature: { scheme: "github", connection: "signing" } } } },
      (d) => {
        d.task("delivered", (context) => noted(100)(context, JSON.stringify(context.params)));
      },
    ),
  ],

  async act(users) {
    const setConnection = { __args: { id: "signing", type: "generic", password: SECRET }, id: true };
    await users.send({ action: "secret", dagId: "webhooks", runId: "" }, (client, options) =>
      client.mutate({ setConnection }, options),
    );
    let sent = 0;
    await users.repeat(async (turn) => {
      if (!(await users.hasRoom("webhooks", 2))) return;
      const body = JSON.stringify({ turn });
      const signature = `sha256=${createHmac("sha256", SECRET).update(body).digest("hex")}`;
      const headers = { "x-github-delivery": String(turn), "x-hub-signature-256": signature };
      const deliver = (): Promise<void> =>
        users.send({ action: "trigger", dagId: "webhooks", runId: `webhook__hook:${turn}` }, async (_, { signal }) => {
          const { urls } = users.cluster;
          const response = await fetch(`${urls[sent++ % urls.length]}/webhooks/dags/webhooks/hook`, {
            method: "POST",
            headers,
            body,
            signal,
          });
          const answer = await response.text();
          // A real sender might give up at a 4xx.
          if (!response.ok && response.status < 500) users.errors.push(`Delivery ${turn} was refused: ${answer}`);
          if (!response.ok) throw new Error(answer);
        });
      await Promise.all([deliver(), deliver()]);
    });
  },

  checks: {
    *"a delivery makes one run"({ starts }) {
      const deliveryOfRun = new Map(
        starts.filter(({ taskId }) => taskId === "delivered").map(({ runId, saw }) => [runId, String(saw)]),
      );
      for (const [delivery, runs] of tally([...deliveryOfRun.values()]))
        if (runs > 1) yield `${delivery} made ${runs} runs`;
    },
  },
};
