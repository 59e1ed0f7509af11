import { Socket } from "node:net";
import type { Connection } from "@zonda/sdk";
import { invalid, wrong } from "@zonda/sdk/operator-kit";
import { createTransport } from "nodemailer";
import parseAddresses, { type MailboxAddress } from "nodemailer/lib/addressparser";
import { connectionExtras } from "../connections/extras.ts";
import { timeoutMs } from "../connections/timeout.ts";
import { unusable } from "../connections/unusable.ts";
import { SIGN_IN, type SignIn, signInOf } from "./sign-in.ts";

const EXTRAS = {
  read: ["from_email", "disable_ssl", "disable_tls", "ssl_context", "timeout", ...SIGN_IN],
  harmless: ["retry_limit", "subject_template", "html_content_template"],
} as const;
/** On these a session begins in the clear, and turns to TLS with STARTTLS. */
const STARTTLS_PORTS = new Set([25, 587]);

export interface Mail {
  from?: string;
  to?: string[];
  cc?: string[];
  bcc?: string[];
  subject: string;
  text?: string;
  html?: string;
}

type Transport = ReturnType<typeof transportFor>;

/** Gives each recipient that the server refused, and its reason, if it took the mail for the others. */
export async function sendMail(connection: Connection, mail: Mail, signal: AbortSignal): Promise<string[]> {
  const { login } = connection;
  const sender =
    mail.from ?? connectionExtras(connection, EXTRAS).text("from_email") ?? (login?.includes("@") ? login : undefined);
  if (!sender) throw unusable(connection, 'has no extra "from_email", and the mail has no from.');
  const [to, cc, bcc] = (["to", "cc", "bcc"] as const).map((field) =>
    (mail[field] ?? []).map((address, index) => mailbox(address, `${field}[${index}]`)),
  );
  if (![to, cc, bcc].some((list) => list?.length)) throw invalid("The mail has no recipient.");
  const message = {
    ...mail,
    from: mailbox(sender, "from"),
    to,
    cc,
    bcc,
    subject: mail.subject.replace(/[\r\n]+/g, " "),
  };
  const { rejectedErrors = [] } = await inSession(connection, signal, (transport) => transport.sendMail(message));
  return rejectedErrors.map(({ recipient, response }) => `${recipient} (${response})`);
}

export async function testSmtp(connection: Connection, signal: AbortSignal): Promise<void> {
  await inSession(connection, signal, (transport) => transport.verify());
}

/** Exactly one, so that a value can add no recipient. */
function mailbox(text: string, name: string): MailboxAddress {
  const [first, ...others] = /[\r\n]/.test(text) ? [] : parseAddresses(text);
  if (first?.address?.includes("@") && others.length === 0) return { name: first.name, address: first.address };
  throw wrong(name, 'one address, such as "ada@example.com" or "Ada <ada@example.com>"', text);
}

async function inSession<T>(
  connection: Connection,
  signal: AbortSignal,
  use: (transport: Transport) => Promise<T>,
): Promise<T> {
  const auth = await signInOf(connection, connectionExtras(connection, EXTRAS), signal);
  signal.throwIfAborted();
  // Nodemailer takes no signal, so it is given a socket that can be cut.
  const socket = new Socket();
  const cut = (): void => {
    socket.destroy();
    // It may still be looking up the host, and would then open the socket again.
    socket.once("connect", () => socket.destroy());
  };
  const transport = transportFor(connection, socket, auth);
  signal.addEventListener("abort", cut);
  try {
    return await use(transport);
  } catch (error) {
    signal.throwIfAborted();
    throw new Error(`The mail server of the connection "${connection.id}": ${explain(error)}`, { cause: error });
  } finally {
    signal.removeEventListener("abort", cut);
    socket.destroy();
  }
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- Nodemailer's overloads choose the type.
function transportFor(connection: Connection, socket: Socket, auth?: SignIn) {
  const { host } = connection;
  if (!host) throw unusable(connection, "has no host.");
  const extras = connectionExtras(connection, EXTRAS);
  const noSsl = extras.flag("disable_ssl");
  const noStartTls = extras.flag("disable_tls");
  const port = connection.port ?? (noSsl ? (noStartTls ? 25 : 587) : 465);
  const secure = !noSsl && !STARTTLS_PORTS.has(port);
  const timeout = timeoutMs(extras);
  return createTransport({
    host,
    port,
    socket,
    secure,
    requireTLS: !secure && !noStartTls,
    ignoreTLS: noStartTls,
    tls: { rejectUnauthorized: extras.text("ssl_context") !== "none" },
    auth,
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketCloseTimeout: 0,
  });
}

function explain(error: unknown): string {
  const message = error instanceof Error ? error.message.trim() : String(error);
  if (/wrong version number|packet length too long/i.test(message)) {
    return 'it does not begin with TLS. If it uses STARTTLS, set the extra "disable_ssl" to true.';
  }
  if (!/STARTTLS/.test(message)) return message;
  return `${message}. To send in the clear, password included, set the extra "disable_tls" to true.`;
}
