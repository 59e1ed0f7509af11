import { type OperatorTraits, read, type Reader, wrong } from "@zonda/sdk/operator-kit";
import { BUILT_IN_DRIVERS } from "./built-in-drivers.ts";
import type { SqlDriver } from "./driver.ts";
import { checkScript } from "./script/read.ts";

export const script: Reader<unknown> = read.lazy((value, name) => {
  if (typeof value !== "string") throw wrong(name, "a string or a Text", value);
  if (!/^\S+\.sql$/i.test(value)) return value;
  throw wrong(name, "SQL", value, ` To run a file, write file(${JSON.stringify(value)}).`);
});

export const driverList: Reader<SqlDriver[]> = read.listOf((value, name) => {
  if (isDriver(value)) return value;
  throw wrong(name, "a SqlDriver, which has types, dialect and connect", value);
});

function isDriver(value: unknown): value is SqlDriver {
  return typeof value === "object" && value !== null && "types" in value && "dialect" in value && "connect" in value;
}

/** Which driver a connection needs is not known at load, so only what is wrong for them all is a load error. */
export function sqlTraits(
  keepText: readonly string[],
  ownDrivers: readonly SqlDriver[],
  inTransaction: boolean,
): Omit<OperatorTraits, "kind"> {
  const dialects = [...ownDrivers, ...BUILT_IN_DRIVERS].map(({ dialect }) => dialect);
  return { keepText, textIsCode: true, checkText: (outline) => checkScript(outline, dialects, inTransaction) };
}
