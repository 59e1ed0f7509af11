import { describe } from "vitest";
import { bindingCases } from "./binding.cases.ts";
import type { Subject } from "./harness.ts";
import { scriptCases } from "./script.cases.ts";
import { transferCases } from "./transfer.cases.ts";

/** What every driver must do. */
export function driverSuite(db: Subject): void {
  describe("binding", () => {
    bindingCases(db);
  });
  describe("scripts", () => {
    scriptCases(db);
  });
  describe("transfer", () => {
    transferCases(db);
  });
}
