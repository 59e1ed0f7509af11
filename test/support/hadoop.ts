import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { java, javaOptions, serverFolder } from "./java.ts";
import { launch, type TestServer } from "./servers.ts";

const LOG_TO_CONSOLE = `log4j.rootLogger=INFO, console
log4j.appender.console=org.apache.log4j.ConsoleAppender
log4j.appender.console.layout=org.apache.log4j.SimpleLayout`;

/** A name node and a data node in one process, on loopback. Its `url` is that of WebHDFS, and `hdfs` is its superuser. */
export async function startHdfs(): Promise<TestServer> {
  const { port, stop } = await launch({
    program: java(),
    args: (port) => [
      ...javaOptions("hdfs"),
      "org.apache.hadoop.test.MiniDFSClusterManager",
      "-format",
      "-httpport",
      String(port),
    ],
    folder: await serverFolder("hdfs", { "log4j.properties": LOG_TO_CONSOLE }),
    env: { HADOOP_USER_NAME: "hdfs" },
    readyLine: /Started MiniDFSCluster/,
    stopSignal: "SIGKILL",
  });
  return { url: `http://127.0.0.1:${port}`, stop, [Symbol.asyncDispose]: stop };
}

const HIVE_LOG = `appender.console.type=Console
appender.console.name=console
rootLogger.level=INFO
rootLogger.appenderRef.console.ref=console`;

/** A HiveServer2 on loopback. Its metastore and Tez run in the same process, and its tables are in a local folder. */
export async function startHive(): Promise<TestServer> {
  const folder = await serverFolder("hive", { "hive-log4j2.properties": HIVE_LOG });
  const { port, stop } = await launch({
    program: java(),
    args(port) {
      writeFileSync(join(folder, "hive-site.xml"), siteXml(hiveSettings(folder, port)));
      return [...javaOptions("hive"), `-Djava.io.tmpdir=${folder}`, "org.apache.hive.service.server.HiveServer2"];
    },
    folder,
    readyLine: /Starting ThriftBinaryCLIService on port/,
    stopSignal: "SIGKILL",
  });
  return { url: `hiveserver2://tester@127.0.0.1:${port}/default`, stop, [Symbol.asyncDispose]: stop };
}

function hiveSettings(folder: string, port: number): Record<string, string | number | boolean> {
  return {
    "hive.server2.thrift.bind.host": "127.0.0.1",
    "hive.server2.thrift.port": port,
    "hive.server2.webui.port": -1,
    "hive.server2.max.start.attempts": 1,
    "hive.server2.enable.doAs": false,
    "hive.server2.materializedviews.registry.impl": "DUMMY",
    "hive.server2.tez.initialize.default.sessions": false,
    "hive.metastore.warehouse.dir": join(folder, "warehouse"),
    "hive.metastore.schema.verification": false,
    "datanucleus.schema.autoCreateAll": true,
    "hive.exec.scratchdir": join(folder, "scratch"),
    "hive.user.install.directory": join(folder, "users"),
    "hive.notification.event.poll.interval": 0,
    "hive.scheduled.queries.executor.enabled": false,
    "hive.query.results.cache.enabled": false,
    "hive.stats.autogather": false,
    "hive.stats.column.autogather": false,
    "hive.execution.engine": "tez",
    "tez.local.mode": true,
    "tez.local.mode.without.network": true,
    "tez.runtime.optimize.local.fetch": true,
    "tez.ignore.lib.uris": true,
    "tez.am.tez-ui.webservice.enable": false,
  };
}

function siteXml(settings: ReturnType<typeof hiveSettings>): string {
  const properties = Object.entries(settings).map(
    ([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`,
  );
  return `<configuration>${properties.join("\n")}</configuration>`;
}
