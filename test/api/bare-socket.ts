import { once } from "node:events";
import { onTestFinished } from "vitest";
import WebSocket from "ws";

/** A WebSocket with no client around it, open until the test ends. With a token, the server has greeted it. */
export async function bareSocket(url: string, token?: string): Promise<WebSocket> {
  const socket = new WebSocket(`${url}/graphql`, "graphql-transport-ws");
  onTestFinished(() => socket.terminate());
  await once(socket, "open");
  if (!token) return socket;
  socket.send(JSON.stringify({ type: "connection_init", payload: { authorization: `Bearer ${token}` } }));
  await once(socket, "message");
  return socket;
}
