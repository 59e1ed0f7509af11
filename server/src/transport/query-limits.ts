import type { Gateway } from "@zonda/engine/access";
import { complexityFromQuery } from "@pothos/plugin-complexity";
import {
  type ASTVisitor,
  type DocumentNode,
  type ExecutionArgs,
  type ExecutionResult,
  getOperationAST,
  GraphQLError,
  Kind,
  parse,
  type Source,
  type ValidationContext,
} from "graphql";
import type { Plugin } from "graphql-yoga";
import { apiError, shownError } from "../errors.ts";
import { API_LIMITS } from "../limits.ts";

/** Refuses an operation that is too long, deep or costly, before any of it runs. */
export function queryLimits(gateway: Gateway): Plugin {
  const weigh = (event: { args: ExecutionArgs; setResultAndStopExecution(result: ExecutionResult): void }): void => {
    try {
      refuseHeavy(event.args);
    } catch (error) {
      event.setResultAndStopExecution({ errors: [shownError(error, gateway)] });
    }
  };
  return {
    onParse: ({ setParseFn }) => setParseFn(parseWithinLimits),
    onValidate: ({ addValidationRule }) => addValidationRule(plainIntrospection),
    onExecute: weigh,
    onSubscribe: weigh,
  };
}

function parseWithinLimits(source: string | Source): DocumentNode {
  const { queryChars, queryTokens } = API_LIMITS;
  const tooLong = (limit: string): GraphQLError =>
    apiError("TOO_LARGE", `The query is over the limit of ${limit}. Pass large values as variables.`, 400);
  if ((typeof source === "string" ? source : source.body).length > queryChars)
    throw tooLong(`${queryChars} characters`);
  try {
    return parse(source, { maxLexicalTokens: queryTokens });
  } catch (error) {
    throw error instanceof GraphQLError && error.message.includes(`${queryTokens} tokens`)
      ? tooLong(`${queryTokens} tokens`)
      : error;
  }
}

/** Cost does not see into introspection, where aliases would multiply the work at each level. */
function plainIntrospection(context: ValidationContext): ASTVisitor {
  let count = 0;
  return {
    Field({ name, alias }) {
      if ((name.value === "__schema" || name.value === "__type") && ++count === API_LIMITS.introspections + 1) {
        context.reportError(
          apiError("TOO_LARGE", `A query may introspect ${API_LIMITS.introspections} times at most.`),
        );
      }
      if (alias && context.getParentType()?.name.startsWith("__")) {
        context.reportError(
          apiError("INVALID", `The alias "${alias.value}" is inside introspection, which takes none.`),
        );
      }
    },
  };
}

function refuseHeavy({ schema, document, operationName, variableValues }: ExecutionArgs): void {
  const operation = getOperationAST(document, operationName);
  if (!operation) return;
  const definitions = [operation, ...document.definitions.filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION)];
  const { depth, complexity } = complexityFromQuery(
    { ...document, definitions },
    { schema, variables: { ...variableValues } },
  );
  if (depth > API_LIMITS.depth) {
    throw apiError("TOO_LARGE", `The query is ${depth} levels deep, over the limit of ${API_LIMITS.depth}.`);
  }
  if (complexity > API_LIMITS.cost) {
    const advice = "Ask for fewer fields, or for smaller pages with `first`.";
    throw apiError("TOO_LARGE", `The query costs ${complexity}, over the limit of ${API_LIMITS.cost}. ${advice}`);
  }
}
