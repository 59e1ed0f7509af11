import {
  createSourceEventStream,
  type ExecutionArgs,
  type ExecutionResult,
  execute,
  print,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from "graphql";
import { isAsyncIterable, mapAsyncIterator, type Plugin } from "graphql-yoga";
import type { Context } from "../context.ts";
import { Reader } from "../reads/reader.ts";

interface Answer {
  result: ExecutionResult;
  /** The name of its caller, if anything in it depends on that. */
  onlyFor?: string;
}

/** By update, and then by question. They last only as long as some subscriber holds the update. */
const answers = new WeakMap<object, Map<string, Promise<Answer>>>();

/** Subscribers who get the same update and select the same of it share one answer, and so the reads of its resolvers. */
export const sharedAnswers: Plugin<Context> = {
  onSubscribe: ({ setSubscribeFn, context }) =>
    setSubscribeFn(async (args: ExecutionArgs) => {
      const updates = await createSourceEventStream(args);
      if (!isAsyncIterable<object>(updates)) return updates;
      const question = `${context.caller.role} ${questionOf(args)}`;
      return mapAsyncIterator(updates, async (update: object) => {
        const given = answers.get(update) ?? new Map<string, Promise<Answer>>();
        const shared = given.get(question) ?? answer(args, context, update);
        answers.set(update, given.set(question, shared));
        const { result, onlyFor = context.caller.name } = await shared;
        return onlyFor === context.caller.name ? result : (await answer(args, context, update)).result;
      });
    }),
};

async function answer(args: ExecutionArgs, context: Context, update: object): Promise<Answer> {
  const { engine, testConnection, caller } = context;
  let onlyFor: string | undefined;
  const watched = {
    role: caller.role,
    get name(): string {
      onlyFor = caller.name;
      return caller.name;
    },
  };
  const contextValue: Context = { engine, testConnection, caller: watched, reader: new Reader(engine) };
  const result = await execute({ ...args, rootValue: update, contextValue });
  return { result, onlyFor };
}

/** All that shapes an answer. The arguments of the subscription itself, such as its cursor, only choose the updates. */
function questionOf({ schema, document, operationName, variableValues }: ExecutionArgs): string {
  const types = new TypeInfo(schema);
  const definitions = new Map<string, string>();
  const used: string[] = [];
  const selections = visit(
    document,
    visitWithTypeInfo(types, {
      VariableDefinition(definition) {
        const { value: name } = definition.variable.name;
        definitions.set(name, `${definitions.get(name) ?? ""}${print(definition)}`);
        return null;
      },
      Argument: () =>
        types.getParentType() === schema.getSubscriptionType() && !types.getDirective() ? null : undefined,
      Variable: ({ name }) => void used.push(name.value),
    }),
  );
  const variables = used.map((name) => [definitions.get(name), { value: variableValues?.[name] }]);
  return JSON.stringify([operationName, print(selections), variables]);
}
