import { join } from "node:path";
import { createClient } from "graphql-ws";
import { expect, test } from "vitest";
import WebSocket from "ws";
import { CHECKOUT, Project } from "../support/cli.ts";

const TRIGGER = `mutation ($params: JSON) { triggerRun(dagId: "weather", params: $params) { runId } }`;
const FOLLOW = `subscription ($runId: String!) {
  runUpdates(dagId: "weather", runId: $runId) { run { state } taskInstances { taskId state } }
}`;

test("the example is triggered through GraphQL, followed over a WebSocket, and writes its report", async () => {
  await using project = await Project.create();
  await (await project.dev(join(CHECKOUT, "examples"))).prints("Loaded");
  const { url, token } = await project.address();
  const Authorization = `Bearer ${token}`;

  const response = await fetch(`${url}/graphql`, {
    method: "POST",
    headers: { Authorization, "Content-Type": "application/json" },
    body: JSON.stringify({ query: TRIGGER, variables: { params: { report: project.path("report.md") } } }),
  });
  const variables = (await response.json()).data.triggerRun;

  const socket = createClient({
    url: `${url.replace("http", "ws")}/graphql`,
    connectionParams: { Authorization },
    webSocketImpl: WebSocket,
  });
  const states = {};
  for await (const { data } of socket.iterate({ query: FOLLOW, variables })) {
    for (const { taskId, state } of data.runUpdates.taskInstances) states[taskId] = state;
    states.run = data.runUpdates.run.state;
  }
  await socket.dispose();

  const all = ["run", "read", "temperature", "rainfall", "sky", "report"];
  expect(states).toEqual(Object.fromEntries(all.map((name) => [name, "success"])));
  expect((await project.read("report.md")).split("\n")).toEqual(
    expect.arrayContaining([
      "- Days observed: 1461",
      "- Hottest: 35.6 °C on 2014-08-11",
      "- Coldest: -7.1 °C on 2013-12-07",
      "- Precipitation: 4426 mm, on 623 days",
      "| snow | 26 |",
      expect.stringContaining("NOAA National Climatic Data Center"),
    ]),
  );
});
