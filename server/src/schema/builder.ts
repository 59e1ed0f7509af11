import SchemaBuilder from "@pothos/core";
import ComplexityPlugin from "@pothos/plugin-complexity";
import PrismaPlugin from "@pothos/plugin-prisma";
import RelayPlugin from "@pothos/plugin-relay";
import ScopeAuthPlugin from "@pothos/plugin-scope-auth";
import { hasRole, type Role } from "@zonda/core/access/roles";
import type PrismaTypes from "@zonda/prisma/generated/pothos";
import { getDatamodel } from "@zonda/prisma/generated/pothos";
import type { Context } from "../context.ts";
import { apiError } from "../errors.ts";
import { API_LIMITS, DEFAULT_PAGE_SIZE } from "../limits.ts";
import { type PageArguments, pageSize } from "../reads/listing.ts";

export const builder = new SchemaBuilder<{
  Context: Context;
  PrismaTypes: PrismaTypes;
  AuthScopes: { role: Role };
  DefaultFieldNullability: false;
  DefaultEdgesNullability: false;
  DefaultNodeNullability: false;
  Connection: { count(this: void): Promise<number> };
  Scalars: {
    DateTime: { Input: Date; Output: Date };
    JSON: { Input: unknown; Output: unknown };
  };
}>({
  plugins: [ScopeAuthPlugin, ComplexityPlugin, PrismaPlugin, RelayPlugin],
  defaultFieldNullability: false,
  prisma: { client: ({ engine }) => engine.prisma, dmmf: getDatamodel() },
  scopeAuth: {
    authorizeOnSubscribe: true,
    authScopes: ({ caller }) => ({ role: (needed) => hasRole(caller, needed) }),
    unauthorizedError: (_, { caller }, { fieldName }) =>
      apiError("FORBIDDEN", `The token of "${caller.name}" has the role ${caller.role}, which may not ${fieldName}.`),
  },
  relay: {
    nodeQueryOptions: false,
    nodesQueryOptions: false,
    // The page size is counted once, on the field that gives the connection.
    defaultConnectionFieldOptions: { complexity: (args: PageArguments) => ({ field: 10, multiplier: pageSize(args) }) },
    edgesFieldOptions: { description: "The items with their cursors.", nullable: false, complexity: { multiplier: 1 } },
    nodesOnConnection: { description: "The items.", complexity: { multiplier: 1 } },
    nodeFieldOptions: { description: "The item.", nullable: false },
    cursorFieldOptions: { description: "Its place in the list, for `after` or `before`." },
    defaultEdgeTypeOptions: { description: "An item of a list, and its place." },
    pageInfoFieldOptions: { description: "Where this page stands in the list." },
    pageInfoTypeOptions: { description: "Where a page stands in its list." },
    hasNextPageFieldOptions: { description: "Whether items follow this page." },
    hasPreviousPageFieldOptions: { description: "Whether items come before this page." },
    startCursorFieldOptions: { description: "The cursor of the first item." },
    endCursorFieldOptions: { description: "The cursor of the last item." },
    firstArgOptions: {
      description: `How many items: ${DEFAULT_PAGE_SIZE} by default, ${API_LIMITS.pageSize} at most.`,
    },
    lastArgOptions: { description: "How many items, counted from the end." },
    afterArgOptions: { description: "Only the items after this cursor." },
    beforeArgOptions: { description: "Only the items before this cursor." },
  },
});

builder.globalConnectionField("totalCount", (t) =>
  t.int({ description: "How many items match, on all pages.", resolve: ({ count }) => count() }),
);

export const FOR_ADMINS = { role: "admin" } as const;

// A root type's rule holds for each of its fields, so a new field can't be left without one.
export const QueryType = builder.queryType({
  description: "Reads. They need the role viewer.",
  authScopes: { role: "viewer" },
});
builder.mutationType({
  description: "Changes. They need the role operator, and each is put in the audit log.",
  authScopes: { role: "operator" },
});
builder.subscriptionType({
  description: "Live reads. They need the role viewer. Each resumes when given its last `cursor` as `after`.",
  authScopes: { role: "viewer" },
});
