import WebSocket from "ws";

/** Node 20 has no WebSocket of its own. */
export class NodeSocket extends WebSocket {
  constructor(url: string, protocol: string) {
    // By default a silent server could keep a process that has closed its client alive for 30 s.
    const options: WebSocket.ClientOptions & { closeTimeout: number } = { closeTimeout: 500, maxPayload: 0 };
    super(url, protocol, options);
    // graphql-ws stops listening when it gives a socket up, and an unheard error would end the process.
    this.on("error", () => {});
  }
}
