import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

/** Takes the e-mail that Airflow sends about tasks. */
export class MailServer implements AsyncDisposable {
  readonly received: { to: string; html: string }[] = [];
  readonly #server = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 1,
    onData: (stream, { envelope }, done) =>
      simpleParser(stream, (error: Error | null, { html }) => {
        this.received.push({ to: envelope.rcptTo.map(({ address }) => address).join(), html: html || "" });
        done(error);
      }),
  });

  static async start(): Promise<MailServer> {
    const mail = new MailServer();
    await once(mail.#server.listen(0, "127.0.0.1"), "listening");
    return mail;
  }

  /** Airflow 3.1 reads its settings, and 3.3 the Connection. */
  get env(): NodeJS.ProcessEnv {
    const { port } = this.#server.server.address() as AddressInfo;
    return {
      AIRFLOW__SMTP__SMTP_HOST: "127.0.0.1",
      AIRFLOW__SMTP__SMTP_PORT: String(port),
      AIRFLOW__SMTP__SMTP_STARTTLS: "False",
      ZONDA_CONN_SMTP_DEFAULT: `smtp://127.0.0.1:${port}?disable_ssl=true&disable_tls=true`,
    };
  }

  [Symbol.asyncDispose](): Promise<void> {
    return new Promise((resolve) => this.#server.close(resolve));
  }
}
