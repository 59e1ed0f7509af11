import { shortText } from "@zonda/core/errors/failure";
import { LIMITS } from "@zonda/core/limits";
import { Refusal } from "@zonda/core/errors/refusal";
import { topics } from "@zonda/engine/bus/topics";
import { TOKEN_TEXT } from "@zonda/engine/access/token-commands";
import { defaultFieldResolver, GraphQLError, type GraphQLFieldResolver, type GraphQLSchema } from "graphql";
import type { Context } from "./context.ts";

type Resolver = GraphQLFieldResolver<unknown, Context, Record<string, unknown>>;

type Details = Record<string, string | number | boolean>;

/** Of a mutation's arguments only these are recorded. Any other may hold a secret. */
const RECORDED = new Set([
  "id",
  "dagId",
  "runId",
  "taskId",
  "mapIndex",
  "logicalDate",
  "state",
  "start",
  "end",
  "taskPattern",
  "downstream",
  "onlyFailed",
  "keepVersion",
  "concurrency",
  "rerun",
  "markSuccess",
  "name",
  "slots",
  "key",
  "secret",
  "overwrite",
  "role",
  "expiresIn",
  "source",
  "allowEmpty",
]);
/** Of its result, what names the thing that it made. */
const RECORDED_OF_RESULT = new Set(["id", "runId"]);

/** Puts every mutation of the schema in the audit log, refused ones too. */
export function auditMutations(schema: GraphQLSchema): GraphQLSchema {
  for (const field of Object.values(schema.getMutationType()?.getFields() ?? {})) {
    field.resolve = audited(field.name, field.resolve ?? defaultFieldResolver);
  }
  return schema;
}

function audited(action: string, resolve: Resolver): Resolver {
  return async (root, args, context, info) => {
    const { prisma, bus, now, log } = context.engine;
    const asked = recordedOf(args, RECORDED);
    // Written first, so that no crash can leave a change without its entry.
    const entry = { at: now(), actor: context.caller.name, action, details: { ...asked, outcome: "UNKNOWN" } };
    const where = await prisma.auditEntry.create({ data: entry, select: { id: true } });
    const close = (details: Details): Promise<unknown> =>
      prisma.auditEntry
        .updateMany({ where, data: { details: { ...asked, ...details } } })
        .then(() => bus.announce(topics.audit))
        .catch((error: unknown) => log.error({ err: error }, "The outcome of a mutation was not recorded."));
    try {
      const result = await resolve(root, args, context, info);
      await close({ ...recordedOf(result, RECORDED_OF_RESULT), outcome: "DONE" });
      return result;
    } catch (error) {
      await close({ outcome: codeOf(error) });
      throw error;
    }
  };
}

function recordedOf(source: unknown, names: ReadonlySet<string>): Details {
  const recorded: Details = {};
  for (const [name, value] of Object.entries(source ?? {})) {
    if (!names.has(name)) continue;
    if (typeof value === "string")
      recorded[name] = shortText(name === "taskPattern" ? value : withoutSlips(value), LIMITS.patternChars);
    if (typeof value === "number" || typeof value === "boolean") recorded[name] = value;
  }
  return recorded;
}

/** A token, or a connection's URI, is easily given where its name was meant. */
function withoutSlips(name: string): string {
  return name.replace(TOKEN_TEXT, "***").replace(/(:\/\/|\{).*/s, "$1***");
}

function codeOf(error: unknown): string {
  if (error instanceof Refusal) return error.code;
  return error instanceof GraphQLError ? String(error.extensions.code) : "UNKNOWN";
}
