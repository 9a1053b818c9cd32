// The least that a command can cost: Worker, Durable Object, one insert.
import { DurableObject } from "cloudflare:workers";

export class Laboratory extends DurableObject {
  async fetch(request) {
    const body = await request.text();
    await this.env.DB.prepare("INSERT INTO notes (body) VALUES (?)").bind(body).run();
    return Response.json({ ok: true });
  }

  evict() {
    this.ctx.abort();
  }
}

export default {
  async fetch(request, env) {
    const object = env.LABORATORY.get(env.LABORATORY.idFromName("bare"));
    if (request.url.endsWith("/commands")) return object.fetch(request);
    if (request.url.includes("/evict/")) await object.evict().catch(() => {});
    else await env.DB.exec("CREATE TABLE IF NOT EXISTS notes (id INTEGER PRIMARY KEY, body TEXT)");
    return Response.json(null);
  },
  scheduled() {},
};
