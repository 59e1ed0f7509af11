import { type Lazy, type Operator, text as textTag } from "@zonda/sdk";
import { isRef, makeOperator, namesOfTexts, read, required } from "@zonda/sdk/operator-kit";
import { postMessage } from "./api.ts";
import { slackText } from "./text.ts";

const READERS = { channel: read.exactString, text: read.textParts };
const readArgs = read.options({ connection: read.exactString, ...READERS });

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
    const given = read.optionsAtLoad(READERS)(message, "options");
    const value = required(given["text"], "text");
    const args = {
      connection: read.lazy(read.exactString)(connectionId, "the connection's id"),
      ...given,
      text: isRef(value) ? textTag`${value}` : value,
    };
    return {
      color: "#611f69",
      args,
      keepText: namesOfTexts(args, "text"),
      async run(resolved, ctx) {
        const { connection, channel, text = [] } = readArgs(resolved, "options");
        const post = { channel, text: slackText(text) };
        await postMessage(await ctx.connection(required(connection, "the connection's id")), post, ctx);
      },
    };
  });
}
