import type { HonoRequest } from "hono";
import { Problem } from "../shared/problem.ts";

export function bearerKey(request: HonoRequest): string {
  return /^Bearer +(\S+)$/i.exec(request.header("Authorization") ?? "")?.[1] ?? "";
}

export function noSuchRoute(): Response {
  return new Problem(404, "unknown-route", "The API has no such route. See /api/v1/openapi.json.").toResponse();
}

/** For an address outside the API that the site has no file for. Someone who has mistyped one is sent to the first page. */
export function noSuchFile({ url, headers }: Request): Response {
  const wantsPage = !new URL(url).pathname.startsWith("/assets/") && headers.get("Accept")?.includes("text/html");
  return withPrivateHeaders(
    wantsPage
      ? new Response(null, { status: 302, headers: { Location: "/" } })
      : new Response("The site has no such file.", { status: 404 }),
  );
}

/** A browser that is still sending doesn't read the answer. */
export function drain(body: ReadableStream<Uint8Array>): Promise<void> {
  return body.pipeTo(new WritableStream()).catch(() => {});
}

/** For every answer that took a key or gives one. */
export function withPrivateHeaders(response: Response): Response {
  response.headers.set("Cache-Control", "no-store");
  response.headers.set("X-Content-Type-Options", "nosniff");
  return response;
}
