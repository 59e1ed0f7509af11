import { expect, test } from "vitest";
import { readSettings, unknownSettings } from "./settings.ts";

test("an empty setting is unset", () => {
  expect(readSettings({ ZONDA_DATABASE_URL: " ", ZONDA_REDIS_URL: "", ZONDA_SECRET_KEY: "" })).toEqual({});
});

test.each([
  [{ ZONDA_DATABASE_URL: "mysql://me:hunter2@db/x" }, "ZONDA_DATABASE_URL must look like postgres://"],
  [{ ZONDA_DATABASE_URL: "postgres://me:12/hunter2@db/x" }, "percent-encoded"],
  [{ ZONDA_DATABASE_URL: "postgres://db/x", ZONDA_REDIS_URL: "hunter2@cache:6379" }, "ZONDA_REDIS_URL must look like"],
  [{ ZONDA_REDIS_URL: "redis://:hunter2@cache" }, "ZONDA_REDIS_URL needs ZONDA_DATABASE_URL"],
  [{ ZONDA_SECRET_KEY: "hunter2" }, "ZONDA_SECRET_KEY must have 32 characters"],
  [{ ZONDA_OLD_SECRET_KEY: "hunter2" }, "ZONDA_OLD_SECRET_KEY must have 32 characters"],
  [{ ZONDA_ADMIN_TOKEN: "hunter2" }, "ZONDA_ADMIN_TOKEN must have 32 characters"],
  [{ ZONDA_ADMIN_TOKEN: "hunter2 ".repeat(5) }, "one word"],
  [{ ZONDA_PUBLIC_URL: "https://me:hunter2@zonda.example.com" }, "ZONDA_PUBLIC_URL must look like"],
  [{ ZONDA_LOG_LEVEL: "hunter2" }, "one of debug, info, warn, error"],
  [{ ZONDA_LEASE: "hunter2" }, "ZONDA_LEASE must be a number with its unit"],
  [{ ZONDA_LEASE: "1h" }, "from 500ms to 5m"],
])("%o is refused, and not quoted", (env, message) => {
  expect(() => readSettings(env)).toThrow(message);
  expect(() => readSettings(env)).not.toThrow("hunter2");
});

test("settings are read as people type them", () => {
  const env = { ZONDA_LEASE: " 1.5s\n", ZONDA_LOG_LEVEL: "WARN", ZONDA_PUBLIC_URL: "https://Zonda.example.com/" };
  expect(readSettings(env)).toEqual({ leaseMs: 1_500, logLevel: "warn", publicUrl: "https://zonda.example.com" });
});

test("only a name that nothing reads is warned of", () => {
  const names = ["PATH", "ZONDA_LEASE", "ZONDA_URL", "ZONDA_VAR_X", "ZONDA_SERVICE_HOST", "ZONDA_PORT_4280_TCP_ADDR"];
  const env = { ...Object.fromEntries(names.map((name) => [name, "x"])), ZONDA_DB_PORT: "tcp://10.0.0.1:5432" };
  expect(unknownSettings({ ...env, ZONDA_REDIS_URI: "hunter2", ZONDA_PORT: "80" })).toEqual([
    "ZONDA_REDIS_URI is not a setting, and is ignored. Did you mean ZONDA_REDIS_URL?",
    "ZONDA_PORT is not a setting, and is ignored.",
  ]);
});
