import { describe } from "vitest";
import { bindingCases } from "./binding.cases.ts";
import type { Subject } from "./harness.ts";
import { jinjaCases } from "./jinja.cases.ts";
import { scriptCases } from "./script.cases.ts";
import { cancelCase, standardCases } from "./standard.cases.ts";
import { transferCases } from "./transfer.cases.ts";

/** What every driver must do. The built-in databases share enough SQL for more cases than the standard ones. */
export function driverSuite(db: Subject, isBuiltIn = true): void {
  describe("standard SQL", () => {
    standardCases(db);
    cancelCase(db);
  });
  if (!isBuiltIn) return;
  describe("binding", () => {
    bindingCases(db);
  });
  describe("bare Jinja holes", () => {
    jinjaCases(db);
  });
  describe("scripts", () => {
    scriptCases(db);
  });
  describe("transfer", () => {
    transferCases(db);
  });
}
