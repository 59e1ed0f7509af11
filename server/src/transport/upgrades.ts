import type { Server } from "node:http";
import type { Logger } from "pino";
import { type WebSocket, WebSocketServer } from "ws";
import { API_LIMITS } from "../limits.ts";
import { ENDPOINT } from "./http.ts";
import type { SiteRule } from "./sites.ts";

/** Takes WebSockets. Until it is admitted, one has little time and few bytes in which to show a token. */
export function acceptUpgrades(
  server: Server,
  siteRefusal: SiteRule,
  log: Logger,
): { sockets: WebSocketServer; admit(this: void, client: WebSocket): void } {
  const sockets = new WebSocketServer({ noServer: true, path: ENDPOINT, maxPayload: API_LIMITS.bodyBytes });
  const unauthenticated = new WeakSet<WebSocket>();

  server.on("upgrade", (request, socket, head) => {
    if (siteRefusal(request.headers)) {
      socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
      return;
    }
    sockets.handleUpgrade(request, socket, head, (client) => {
      unauthenticated.add(client);
      // Not closed politely, which would wait for its answer.
      const dropIfUnauthenticated = (): void => {
        if (unauthenticated.has(client)) client.terminate();
      };
      const deadline = setTimeout(dropIfUnauthenticated, API_LIMITS.signInMs);
      let bytes = 0;
      socket.on("data", ({ length }: Buffer) => (bytes += length) > API_LIMITS.signInBytes && dropIfUnauthenticated());
      client.once("close", () => clearTimeout(deadline));
      sockets.emit("connection", client, request);
      // In place of graphql-ws's listener, which prints a client's bad frame on the console as the server's fault.
      client.removeAllListeners("error").on("error", (err) => log.debug({ err }, "A WebSocket had a fault."));
    });
  });
  return { sockets, admit: (client) => void unauthenticated.delete(client) };
}
