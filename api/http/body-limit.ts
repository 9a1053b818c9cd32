import { Problem } from "../shared/problem.ts";

/** A client that is still sending sees a reset, not the refusal. So a body is heard out, unless it passes even this. */
const HEARD_OUT_BYTES = 8 * 1024 * 1024;

/** Gives a request whose body is known to fit. One that states a size that fits is left unread. */
export async function withinLimit(request: Request, mostBytes: number, refusal: string): Promise<Request> {
  const { url, method, headers, body } = request;
  const stated = headers.has("Transfer-Encoding") ? null : headers.get("Content-Length");
  if (!body || (stated && Number(stated) <= mostBytes)) return request;
  if (Number(stated) > HEARD_OUT_BYTES) throw new Problem(413, "too-large", refusal);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size <= mostBytes) chunks.push(chunk);
    if (size > HEARD_OUT_BYTES) break;
  }
  if (size > mostBytes) throw new Problem(413, "too-large", refusal);
  // A client can send a GET with a body, but a new Request throws on one.
  return new Request(url, { method, headers, body: method === "GET" || method === "HEAD" ? null : new Blob(chunks) });
}
