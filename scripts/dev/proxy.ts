import type { IncomingMessage } from "node:http";
import { createLogger, type Logger, type ProxyOptions } from "vite";
import { routes } from "../../src/domain/host/routes.ts";

/** Whether a request was addressed to this server on loopback, and by its own page if by any. */
function isOwnRequest({ headers, socket }: IncomingMessage): boolean {
  const ownHosts = [`127.0.0.1:${socket.localPort}`, `localhost:${socket.localPort}`];
  const isOwnOrigin = headers.origin === undefined || headers.origin === `http://${headers.host}`;
  return ownHosts.includes(headers.host ?? "") && isOwnOrigin;
}

/**
 * Passes the page's calls on to the host under the host's own `Host` and `Origin`. That blinds the
 * host's check of them, so the same check is made here first.
 */
export function hostProxy(hostOrigin: string): Record<string, ProxyOptions> {
  const options: ProxyOptions = {
    target: hostOrigin,
    ws: true,
    changeOrigin: true,
    headers: { origin: hostOrigin },
    // Vite answers 404 for `false`, and passes the request on for `undefined`.
    bypass: (request) => (isOwnRequest(request) ? undefined : false),
  };
  return Object.fromEntries(Object.values(routes).map((route) => [route, options]));
}

/** Each restart of the host drops the page's sockets, and Vite would print a stack for every redial. */
export function quietAboutProxy(): Logger {
  const logger = createLogger("info", { allowClearScreen: false });
  const { error } = logger;
  logger.error = (message, options) => {
    if (!/proxy (socket )?error/.test(message)) {
      error(message, options);
    }
  };
  return logger;
}
