import type { Connection, Context } from "@zonda/sdk";
import { invalid, LIMITS } from "@zonda/sdk/operator-kit";
import { connectionExtras } from "../connections/extras.ts";
import { timeoutMs } from "../connections/timeout.ts";
import { unusable } from "../connections/unusable.ts";
import { joinPath, setHeader } from "../http/connection.ts";
import { type Answer, describeAnswer, exchange, fieldsOf, isWebAddress } from "../http/exchange.ts";
import { retryAfterMs, sendThroughShortWaits } from "../http/retry-after.ts";

const EXTRAS = { read: ["base_url", "timeout", "proxy"], harmless: ["retry_handlers"] } as const;
/** Otherwise Slack makes a link of each URL in a value, and fetches it. */
const AS_WRITTEN = { parse: "none", unfurl_links: false, unfurl_media: false };

const ADVICE: Record<string, string> = {
  channel_not_found: "Check the channel's name. The app can't see a private channel until it is invited.",
  not_in_channel: "Invite the app to the channel.",
  missing_scope: "The token needs the chat:write scope.",
  invalid_auth: "Check the token in the connection's password.",
};

/** A task or a notifier can be called again later. An alert or the test of a connection only fails. */
type Sender = Pick<Context, "signal"> & Partial<Pick<Context, "retryAt">>;

class SlackError extends Error {
  override readonly name = "SlackError";
}

export async function postMessage(
  connection: Connection,
  message: { channel?: string; text: string },
  sender: Sender,
): Promise<void> {
  const webhook = webhookOf(connection);
  const payload = { ...message, ...AS_WRITTEN };
  if (webhook) {
    const answer = await post(connection, webhook, new Headers(), payload, sender);
    if (!answer.response.ok) throw new SlackError(`Slack answered ${describeAnswer(answer)}`);
  } else {
    if (!message.channel) throw invalid(`channel is required, since the connection "${connection.id}" is a bot token.`);
    await callMethod(connection, "chat.postMessage", payload, sender);
  }
}

/** Posts nothing: a webhook that exists refuses an empty message with a 400, and one that does not with another status. */
export async function testSlack(connection: Connection, signal: AbortSignal): Promise<void> {
  const webhook = webhookOf(connection);
  if (!webhook) return callMethod(connection, "auth.test", {}, { signal });
  const answer = await post(connection, webhook, new Headers(), {}, { signal });
  if (answer.response.status === 400 && /no_text|missing_text|invalid_payload/.test(answer.body.toString())) return;
  throw new SlackError(`Slack answered ${describeAnswer(answer)}`);
}

/** Nothing for a bot token. */
function webhookOf(connection: Connection): URL | undefined {
  const { type, password, host = "hooks.slack.com/services", port, schema = "https" } = connection;
  if (type !== "slack" && type !== "slackwebhook") {
    throw unusable(connection, `is of type "${type}", and not "slack" or "slackwebhook".`);
  }
  if (!password) throw unusable(connection, "has no password, which is where the token or the webhook's URL goes.");
  if (isWebAddress(password)) return address(connection, password);
  if (type === "slack") return undefined;
  const url = address(connection, joinPath(host.includes("://") ? host : `${schema}://${host}`, password));
  if (port !== undefined) url.port = String(port);
  return url;
}

function address(connection: Connection, text: string): URL {
  const url = isWebAddress(text) && URL.parse(text);
  if (!url || url.username || url.password) throw unusable(connection, "does not give a valid http or https URL.");
  return url;
}

async function callMethod(connection: Connection, method: string, payload: object, sender: Sender): Promise<void> {
  const base = connectionExtras(connection, EXTRAS).text("base_url") ?? "https://slack.com/api";
  const url = address(connection, joinPath(base, method));
  const headers = new Headers();
  setHeader(headers, "Authorization", `Bearer ${connection.password}`);
  const answer = await post(connection, url, headers, payload, sender);
  const { ok, error } = fieldsOf(answer);
  if (ok === true) return;
  if (typeof error !== "string") throw new SlackError(`Slack answered ${describeAnswer(answer)}`);
  throw new SlackError(`Slack refused ${method}: ${error}. ${ADVICE[error] ?? ""}`.trim());
}

/** Sends again only after a 429. After any other failure the message may have been posted. */
async function post(
  connection: Connection,
  url: URL,
  headers: Headers,
  payload: object,
  { signal, retryAt }: Sender,
): Promise<Answer> {
  headers.set("content-type", "application/json; charset=utf-8");
  const init = { method: "POST", headers, body: JSON.stringify(payload) };
  const extras = connectionExtras(connection, EXTRAS);
  const route = { proxies: { http: extras.text("proxy"), https: extras.text("proxy") } };
  const how = { label: "The request to Slack", signal, timeoutMs: timeoutMs(extras), route };
  const { answer, waitMs } = await sendThroughShortWaits(
    () => exchange(url, init, how),
    ({ response }) => (response.status === 429 ? (retryAfterMs(response) ?? 1000) : undefined),
    LIMITS.slackWaitMs,
    signal,
  );
  if (waitMs === undefined) return answer;
  const error = new SlackError(
    `Slack's rate limit was reached, and it asks for a wait of ${waitMs / 1000} s. Nothing was posted.`,
  );
  retryAt?.(`${waitMs}ms`, error);
  throw error;
}
