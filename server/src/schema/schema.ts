import "./caller.ts";
import "./log.ts";
import "./run-commands.ts";
import "./updates.ts";
import { auditMutations } from "../audit.ts";
import { builder } from "./builder.ts";

/** Sorted by name. schema.graphql is its printed form. */
export const schema = auditMutations(builder.toSchema());
