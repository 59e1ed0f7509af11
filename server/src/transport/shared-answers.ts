import type { Session } from "@zonda/engine/access";
import {
  createSourceEventStream,
  execute,
  type ExecutionArgs,
  type ExecutionResult,
  print,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from "graphql";
import { isAsyncIterable, mapAsyncIterator, type Plugin } from "graphql-yoga";
import type { Context } from "../schema/builder.ts";

interface Answer {
  result: ExecutionResult;
  session: Session;
}

/** By update, and then by visibility and selection. They last only as long as some subscriber holds the update. */
const answers = new WeakMap<object, Map<string, Promise<Answer>>>();

/** Subscribers who get the same update, select the same of it and may see the same share one answer. */
export const sharedAnswers: Plugin<Context> = {
  onSubscribe: ({ setSubscribeFn, context: { session } }) =>
    setSubscribeFn(async (args: ExecutionArgs) => {
      const updates = await createSourceEventStream(args);
      if (!isAsyncIterable<object>(updates)) return updates;
      const key = `${session.visibility} ${selectionOf(args)}`;
      return mapAsyncIterator(updates, async (update: object) => {
        const given = answers.get(update) ?? new Map<string, Promise<Answer>>();
        const shared = given.get(key) ?? answer(args, session, update);
        answers.set(update, given.set(key, shared));
        const first = await shared;
        return first.session.mayShareWith(session) ? first.result : (await answer(args, session, update)).result;
      });
    }),
};

async function answer(args: ExecutionArgs, subscriber: Session, update: object): Promise<Answer> {
  const context: Context = { session: subscriber.forNextAnswer() };
  return { ...context, result: await execute({ ...args, rootValue: update, contextValue: context }) };
}

/** All that shapes an answer. The arguments of the subscription itself, such as its cursor, only choose the updates. */
function selectionOf({ schema, document, operationName, variableValues }: ExecutionArgs): string {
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
