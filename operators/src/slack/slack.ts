import type { Lazy, Operator } from "@zonda/sdk/index";
import {
  exactString,
  lazy,
  makeOperator,
  makeText,
  namesOfTexts,
  options,
  optionsAtLoad,
  PROSE,
  required,
  targetOf,
  textParts,
} from "@zonda/sdk/operator-kit";
import { postMessage } from "./api.ts";
import { slackText } from "./text.ts";

const READERS = { channel: exactString, text: textParts };
const readArgs = options({ connection: exactString, ...READERS });

/**
 * Posts a message, with a bot token or through an incoming webhook.
 *
 * @example
 * onFailure: slack("alerts", { channel: "#data", text: jinja("*{{ dag.dag_id }}* failed for {{ ds }}") })
 */
export function slack(
  connectionId: Lazy<string>,
  message: Lazy<{
    /** Required with a bot token. A webhook has its own. */
    channel?: string;
    /** Slack's markup. A Ref, or a value in a Text's hole, is escaped. */
    text: string;
  }>,
): Operator<void>;
export function slack(connectionId: unknown, message: unknown): Operator<void> {
  return makeOperator(slack, "slack", () => {
    const given = optionsAtLoad(READERS)(message, "options");
    const value = required(given["text"], "text");
    const args = {
      connection: lazy(exactString)(connectionId, "the connection's id"),
      ...given,
      text: targetOf(value) ? makeText(slack, "slack", () => [{ type: "value", value }]) : value,
    };
    return {
      color: "#611f69",
      args,
      keeping: { ...PROSE, names: namesOfTexts(args, "text") },
      async body({ args: resolved, ctx }) {
        const { connection, channel, text = [] } = readArgs(resolved, "options");
        const post = { channel, text: slackText(text) };
        await postMessage(await ctx.connection(required(connection, "the connection's id")), post, ctx.signal);
        return { output: undefined };
      },
    };
  });
}
