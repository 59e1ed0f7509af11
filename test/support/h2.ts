import { java, javaOptions, serverFolder } from "./java.ts";
import { launch, type TestServer } from "./servers.ts";

/** An H2 server on loopback. Its `url` is for JDBC, and the first to connect makes the database and its login. */
export async function startH2(): Promise<TestServer> {
  const { port, stop } = await launch({
    program: java(),
    args: (port) => [
      ...javaOptions("h2"),
      "-Dh2.bindAddress=127.0.0.1",
      "org.h2.tools.Server",
      ...`-tcp -tcpPort ${port} -ifNotExists -baseDir .`.split(" "),
    ],
    folder: await serverFolder("h2"),
    readyLine: /TCP server running/,
    stopSignal: "SIGKILL",
  });
  return { url: `jdbc:h2:tcp://127.0.0.1:${port}/shop`, stop, [Symbol.asyncDispose]: stop };
}
