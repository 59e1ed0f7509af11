import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Received {
  method?: string;
  url?: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface WebServer {
  url: string;
  port: number;
  received: Received[];
}

/** Listens on loopback until the test ends. */
export async function webServer(
  answer: (response: ServerResponse, request: Received, count: number) => unknown,
): Promise<WebServer> {
  const received: Received[] = [];
  const server = createServer((request, response) => {
    const { method, url, headers } = request;
    void text(request).then((body) => {
      const whole = { method, url, headers, body };
      return answer(response, whole, received.push(whole));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const address = server.address();
  const port = typeof address === "object" && address ? address.port : 0;
  return { url: `http://127.0.0.1:${port}`, port, received };
}

export function sendJson(response: ServerResponse, json: string): void {
  response.setHeader("content-type", "application/json").end(json);
}
