import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/**
 * A loopback port that refuses connections until the test ends. A free one could be taken by somebody's server, so
 * this is the near end of a connection: bound, and not listening.
 */
export async function refusingPort(): Promise<number> {
  const server = createServer((far) => far.on("error", () => {})).listen(0, "127.0.0.1");
  await once(server, "listening");
  const near = connect({ host: "127.0.0.1", port: (server.address() as AddressInfo).port, localAddress: "127.0.0.1" });
  await once(near, "connect");
  onTestFinished(() => {
    near.destroy();
    server.close();
  });
  return (near.address() as AddressInfo).port;
}
