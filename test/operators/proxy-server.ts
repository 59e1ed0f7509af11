import { once } from "node:events";
import { createServer } from "node:http";
import { createProxy } from "proxy";
import { onTestFinished } from "vitest";

export interface ProxyServer {
  /** With its login and password. */
  url: string;
  /** Each as "GET http://host/path" or "CONNECT host:port". */
  asked: string[];
}

/** A real proxy, on loopback until the test ends. It needs the login "ada" and the password "p@ss". */
export async function proxyServer(): Promise<ProxyServer> {
  const asked: string[] = [];
  const server = createProxy(createServer());
  server.authenticate = ({ method, url, headers }) => {
    asked.push(`${method} ${url}`);
    return headers["proxy-authorization"] === `Basic ${btoa("ada:p@ss")}`;
  };
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const address = server.address();
  return { url: `http://ada:p%40ss@127.0.0.1:${typeof address === "object" ? address?.port : 0}`, asked };
}
