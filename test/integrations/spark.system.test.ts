import { existsSync, writeFileSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { sparkSubmit } from "zonda/spark";
import { attempt, outputOf } from "../operators/attempt.ts";
import { sendJson, webServer } from "../operators/web-server.ts";
import { runTask } from "../sql/harness.ts";
import { condaPrefix } from "../support/conda.ts";

let folder = "";
const read = (name) => readFile(join(folder, name), "utf8");
const job = (options = {}, wait?) => sparkSubmit({ connection: "s", application: "app.jar", ...options }, wait);
const on = (host, extra = {}) => ({ connections: { s: JSON.stringify({ conn_type: "spark", host, extra }) } });

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), "zonda spark "));
  vi.stubEnv("SPARK_CONF_DIR", folder);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  return rm(folder, { recursive: true, force: true });
});

describe("with a real spark-submit", () => {
  beforeEach(async () => {
    const home = join(condaPrefix("pyspark"), "pyspark");
    vi.stubEnv("SPARK_HOME", home);
    vi.stubEnv("SPARK_LOCAL_IP", "127.0.0.1");
    vi.stubEnv("PATH", join(home, "bin") + delimiter + process.env.PATH);
    const defaults = ["ui.enabled false", "driver.host 127.0.0.1", "site kept", "password replaced"];
    await writeFile(join(folder, "spark-defaults.conf"), defaults.map((line) => `spark.${line}`).join("\n"));
  });

  function python(source, options = {}) {
    writeFileSync(join(folder, "job.py"), source);
    return job({ application: join(folder, "job.py"), env: { OUT: join(folder, "out") }, ...options });
  }

  test("a job gets its arguments, its conf and the site's, and no secret is on the command line", async () => {
    const source = `import json, os, subprocess, sys
from pyspark import SparkContext
sc = SparkContext()
json.dump({
  "args": sys.argv[1:], "count": sc._jsc.parallelize(sc._jvm.java.util.Collections.nCopies(7, 1)).count(),
  "conf": [sc.getConf().get("spark." + key) for key in ["password", "site", "app.name"]],
  "line": open(f"/proc/{os.getppid()}/cmdline").read(),
}, open(os.environ["OUT"], "w"))`;
    const [args, password] = [["a b; $(c)", "--master", ""], "s3cret \\ = ü\nspark.site=x"];
    const submit = python(source, { args, conf: { "spark.password": password } });
    expect(await outputOf(submit, on("local[1]"))).toEqual({});
    const { line, ...seen } = JSON.parse(await read("out"));
    expect(seen).toEqual({ args, count: 7, conf: [password, "kept", "d.t"] });
    expect(line).not.toContain("s3cret");
    expect(existsSync(/--properties-file\0([^\0]+)/.exec(line)[1])).toBe(false);
  });

  test("a job that raises fails the task with its error", async () => {
    const { error } = await attempt(python('raise ValueError("no such day")'), on("local[1]"));
    expect(error.message).toBe("spark-submit exited with code 1: ValueError: no such day");
  });

  test("the log comes while it runs, and a cancel ends the JVM", async () => {
    const cancel = new AbortController();
    let [printed, jvm] = ["", ""];
    vi.spyOn(process.stdout, "write").mockImplementation((text) => {
      jvm = /jvm (\d+)\n/.exec((printed += text))?.[1];
      if (jvm) cancel.abort();
      return true;
    });
    const submit = python('import os, signal\nprint("jvm", os.getppid(), flush=True)\nsignal.pause()');
    await expect(runTask(on("local[1]").connections, submit, { signal: cancel.signal })).rejects.toThrow(/abort/i);
    expect(() => process.kill(Number(jvm), 0)).toThrow("ESRCH");
  });
});

describe("with scripts that stand in for a cluster's commands", () => {
  beforeEach(() => void vi.stubEnv("PATH", folder + delimiter + process.env.PATH));

  /** It records its arguments in "calls", and a properties file in "conf". */
  function command(name, prints) {
    const script = `#!/bin/sh
cd "$(dirname "$0")"; echo "${name} $*" >> calls
[ "$3" = --properties-file ] && cat "$4" >> conf
echo '${prints}' >&2`;
    return writeFile(join(folder, name), script, { mode: 0o755 });
  }

  test.each([
    ["spark://main:7077", "spark://main:7077"],
    ["spark://yarn", "yarn"],
    [{ conn_type: "spark", host: "spark://main", port: 7077 }, "spark://main:7077"],
    [{ conn_type: "spark", host: "k8s://https://kube", port: 443 }, "k8s://https://kube:443"],
  ])("%j is the master %s", async (s, master) => {
    await command("spark-submit", "");
    await outputOf(job({ mainClass: "Main", jars: ["a.jar", "b.jar"] }), { connections: { s } });
    const flags = "--deploy-mode client --name d.t --class Main --jars a.jar,b.jar";
    expect(await read("calls")).toBe(`spark-submit --master ${master} ${flags} app.jar\n`);
  });

  test.each([
    [{ application: "--version" }, {}, "application must be"],
    [{ conf: { "fs.key": "a" } }, {}, 'would ignore "fs.key"'],
    [{ files: ["a,b"] }, {}, "at its comma"],
    [{ args: [undefined] }, {}, "args[0] must be"],
    [{ deployMode: "cluster" }, {}, "has no cluster mode"],
    [{}, { "spark-binary": "other" }, "spark-binary that is none of"],
  ])("refuses %j %j", async (options, extra, message) => {
    await command("spark-submit", "");
    await expect(outputOf(job(options), on("local", extra))).rejects.toThrow(message);
    expect(existsSync(join(folder, "calls"))).toBe(false);
  });

  test.each([
    ["FINISHED", "success", "GET"],
    ["FAILED", "failed", "GET"],
    ["RUNNING", "failed", "POST"],
  ])("a standalone driver that stays %s ends as %s, despite a lost request", async (last, state, method) => {
    await command("spark-submit", "Driver successfully submitted as driver-20260304010203-0007");
    const { port, received } = await webServer((response, _, count) =>
      count === 2
        ? response.destroy()
        : sendJson(response, JSON.stringify({ success: true, driverState: count < 4 ? "RUNNING" : last })),
    );
    const cluster = on("spark://127.0.0.1:7077", { "deploy-mode": "cluster", "rest-port": port });
    expect(await attempt(job({}, { timeout: "5m" }), cluster)).toMatchObject({ state });
    expect(received[3].url).toBe("/v1/submissions/status/driver-20260304010203-0007");
    expect(received.at(-1).method).toBe(method);
  });

  test("a YARN application gets its queue and variables, and is killed when the wait times out", async () => {
    await command("spark-submit", "INFO YarnClientImpl: Submitted application application_17_0042");
    await command("yarn", "Final-State : UNDEFINED");
    const submit = job({ deployMode: "cluster", env: { TOKEN: "s3cret" } }, { timeout: "1m" });
    expect(await attempt(submit, on("yarn", { queue: "night" }))).toMatchObject({ state: "failed" });
    expect(await read("conf")).toMatch(
      /queue=night\n.*tags=zonda-\w+\n.*waitAppCompletion=false\n.*appMasterEnv.TOKEN=s3cret\n/,
    );
    expect(await read("calls")).toMatch(/yarn application -kill application_17_0042\n$/);
  });

  test("a Kubernetes driver's phase decides, and only one that still runs is killed", async () => {
    await command("spark-submit", "with submission ID data:job-driver into Kubernetes\n phase: Failed");
    const { error } = await attempt(job({ deployMode: "cluster" }), on("k8s://https://kube"));
    expect(error.message).toBe("The Spark driver data:job-driver ended as Failed.");
    expect(await read("calls")).not.toContain("--kill");

    await command("spark-submit", "with submission ID data:job-driver into Kubernetes\n phase: Running");
    await attempt(job({ deployMode: "cluster" }, { timeout: "1m" }), on("k8s://https://kube"));
    expect(await read("calls")).toMatch(/--kill data:job-driver\n$/);
  });

  /** The first submission is cut off before it prints an id. */
  async function lostSubmission(prints) {
    await command("real", prints);
    const script = `#!/bin/sh\ncd "$(dirname "$0")"; [ -e lost ] && exec ./real "$@"\ncat "$4" > lost; exit 1`;
    await writeFile(join(folder, "spark-submit"), script, { mode: 0o755 });
  }

  test("a YARN application whose submission was cut off is found by a tag and killed, and looked for again by a retry", async () => {
    await writeFile(join(folder, "spark-defaults.conf"), "spark.yarn.tags  finance\r\n");
    await lostSubmission("Submitted application application_17_0043");
    await command("yarn", "application_17_0042\td.t\nFinal-State : SUCCEEDED");
    expect(await attempt(job({ deployMode: "cluster" }), { ...on("yarn"), retries: 1 })).toMatchObject({
      state: "success",
    });
    const tag = /tags=finance,(\S+)/.exec(await read("lost"))[1];
    expect(await read("calls")).toMatch(
      new RegExp(`^(yarn .* -appTags ${tag}\nyarn application -kill application_17_0042\n){2}real `),
    );
  });

  test("such a Kubernetes driver is killed with no retry, and the pod of one that has failed is kept", async () => {
    const pods = "pod name: old\n phase: Failed\n pod name: left\n phase: Running";
    await lostSubmission(`with submission ID data:new into Kubernetes\n phase: Succeeded\n ${pods}`);
    const cluster = on("k8s://https://kube", { namespace: "data" });
    expect(await attempt(job({ deployMode: "cluster" }), cluster)).toMatchObject({ state: "failed" });
    const prefix = /pod.name=(d-t-\w{16}-)\w{6}-driver/.exec(await read("lost"))[1];
    expect((await read("calls")).match(/--(status|kill) \S+|app.jar/g)).toEqual([
      `--status data:${prefix}*`,
      "--kill data:left",
    ]);
  });

  test("a submission with no id is not made again", async () => {
    await command("spark-submit", "");
    const ended = await attempt(job({ deployMode: "cluster" }), { ...on("yarn"), retries: 1 });
    expect(ended).toMatchObject({ state: "failed", attempts: 1 });
  });
});
