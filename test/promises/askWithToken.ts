import { once } from "node:events";
import { request } from "node:http";

export const PHONE_ADDRESS = "https://phone.test";

/** The headers with which the user's proxy passes a phone's request on to the host. */
export const AS_PHONE = { host: new URL(PHONE_ADDRESS).host, origin: PHONE_ADDRESS };

export async function askWithToken(method: string, url: string, token: string, headers: object) {
  const options = { method, agent: false, headers: { ...headers, authorization: `Bearer ${token}` } };
  const [response] = await once(request(url, options).end(), "response");
  return { status: response.statusCode, body: (await response.toArray()).join("") };
}
