import { once } from "node:events";
import type { SubscriptionSelection } from "@zonda/client/selection";
import WebSocket from "ws";
import { generateSubscriptionOp } from "../../../client/src/generated/index.ts";
import type { Rig } from "../../rig.ts";

/** A WebSocket of its own, once it has had its first update. It parses nothing, so hundreds can share the machine. */
export async function bareSubscriber(
  { project }: Rig,
  selection: SubscriptionSelection,
  hear: (message: Buffer) => void,
): Promise<WebSocket> {
  const { url, token } = await project.address();
  const socket = new WebSocket(`${url}/graphql`, "graphql-transport-ws", { skipUTF8Validation: true });
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "connection_init", payload: { Authorization: `Bearer ${token}` } }));
  await once(socket, "message");
  socket.on("message", hear);
  socket.send(JSON.stringify({ type: "subscribe", id: "1", payload: generateSubscriptionOp(selection) }));
  await once(socket, "message");
  return socket;
}
