import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { createGunzip } from "node:zlib";

interface Attribute {
  key: string;
  value: object;
}

interface Span {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  attributes: Attribute[];
}

interface Request {
  resourceSpans: { resource: { attributes: Attribute[] }; scopeSpans: { spans: Span[] }[] }[];
}

/** An OTLP/HTTP receiver for traces in JSON. */
export class Collector implements Disposable {
  readonly spans: Span[] = [];
  headers: IncomingHttpHeaders = {};
  resource: Attribute[] | undefined;
  requests = 0;
  /** A status to answer with, or never to answer. */
  answer: number | "never" = 200;

  readonly #server = createServer((request, response) => {
    void json(request.headers["content-encoding"] === "gzip" ? request.pipe(createGunzip()) : request).then((body) => {
      this.requests++;
      this.headers = request.headers;
      this.resource = (body as Request).resourceSpans[0]?.resource.attributes;
      if (this.answer === "never") return;
      const status = request.url === "/v1/traces" ? this.answer : 404;
      const spans = (body as Request).resourceSpans.flatMap(({ scopeSpans }) =>
        scopeSpans.flatMap((scope) => scope.spans),
      );
      if (status === 200) this.spans.push(...spans);
      response.writeHead(status, { "content-type": "application/json" }).end("{}");
    });
  });

  async listen(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  [Symbol.dispose](): void {
    this.#server.close().closeAllConnections();
  }
}
