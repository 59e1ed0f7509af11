/** Whether what is sent to a connection's host stays on this machine. A path is that of a Unix socket. */
export function isLocalHost(host = "localhost"): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\]|\/.*)$/i.test(host);
}
