import { execFileSync } from "node:child_process";
import { createHash, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { createServer } from "node:tls";
import { onTestFinished } from "vitest";

/** A key and a certificate for 127.0.0.1. `fingerprint` is what has Chromium trust it. */
export function newCertificate() {
  const key = execFileSync("openssl", ["genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256"]);
  const words = "req -x509 -days 1 -subj /CN=proxy -addext subjectAltName=IP:127.0.0.1 -key /dev/stdin";
  // Through `cat`, since /dev/stdin cannot be opened when it is a socket, as Node's pipes are.
  const cert = execFileSync("sh", ["-c", `cat | openssl ${words}`], { input: key });
  const publicKey = new X509Certificate(cert).publicKey.export({ type: "spki", format: "der" });
  return { key, cert, fingerprint: createHash("sha256").update(publicKey).digest("base64") };
}

/** Ends TLS on loopback, and passes the bytes on to a host. */
export async function tlsProxy(hostUrl: string, { key, cert }: ReturnType<typeof newCertificate>) {
  const pairs = new Set();
  const server = createServer({ key, cert }, (near) => {
    const far = connect(Number(new URL(hostUrl).port), "127.0.0.1");
    const pair = { near, far, isSocket: false };
    pairs.add(pair);
    near.on("data", (bytes) => {
      pair.isSocket ||= bytes.includes("GET /socket/");
    });
    near.pipe(far).pipe(near);
    near.on("error", () => {}).on("close", () => far.destroy());
    far.on("error", () => {}).on("close", () => near.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const { near } of pairs) {
      near.destroy();
    }
  });

  return {
    address: `https://127.0.0.1:${server.address().port}`,
    /** The open WebSockets hear no more and are not closed, as when a phone has slept. */
    goQuiet() {
      for (const { near, far } of [...pairs].filter(({ isSocket }) => isSocket)) {
        far.unpipe(near);
      }
    },
  };
}
