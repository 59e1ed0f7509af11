import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { afterAll, afterEach, expect, onTestFinished, test, vi } from "vitest";
import { http } from "zonda";
import { Certificates } from "../support/tls.ts";
import { outputOf, storedMessage } from "./attempt.ts";
import { proxyServer } from "./proxy-server.ts";

const certificates = new Certificates();
const [own, client] = [certificates.make("own", "IP:127.0.0.1"), certificates.make("client")];
afterAll(() => certificates[Symbol.dispose]());
afterEach(() => void vi.unstubAllEnvs());

/** Answers with the name in the client's certificate. */
async function tlsServer(): Promise<string> {
  const files = { cert: readFileSync(own.cert), key: readFileSync(own.key) };
  const server = createServer({ ...files, requestCert: true, rejectUnauthorized: false }, ({ socket }, response) =>
    response.end(socket.getPeerCertificate().subject?.CN ?? "nobody"),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${server.address().port}`;
}

const get = (host: string, extra: object, url = "/") =>
  outputOf(http({ connection: "api", url }), { connections: { api: { conn_type: "http", host, extra } } });

test.for([false, true])("verify and cert apply to the connection's origin (HTTPS_PROXY: %s)", async (isProxied) => {
  const [host, other, proxy] = await Promise.all([tlsServer(), tlsServer(), proxyServer()]);
  vi.stubEnv("no_proxy", "").stubEnv("https_proxy", undefined);
  vi.stubEnv(isProxied ? "HTTPS_PROXY" : "HTTP_PROXY", proxy.url);
  expect(await get(host, { verify: own.cert, cert: [client.cert, client.key] })).toBe("client");
  expect(proxy.asked).toEqual(isProxied ? [`CONNECT ${new URL(host).host}`] : []);
  expect(await get(host, { verify: false })).toBe("nobody");
  expect(await get(host, {}).catch(storedMessage)).toMatch("self-signed");
  expect(await get(host, { verify: client.cert }).catch(storedMessage)).toMatch("self-signed");
  expect(await get(host, { verify: false }, other).catch(storedMessage)).toMatch("self-signed");
});
