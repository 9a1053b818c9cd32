import { DurableObject } from "cloudflare:workers";
import type { Env } from "../env.ts";
import { labRoutes } from "../routes/lab.ts";
import { openApiDocument } from "../routes/openapi.ts";
import { drain, privately, problemFrom } from "../routes/reading.ts";
import { Alarm } from "./alarm.ts";
import { Keeper } from "./keeper.ts";
import { attachmentOf, Sockets } from "./sockets.ts";

/** One to a lab. All that it holds can be rebuilt from D1. */
export class Laboratory extends DurableObject<Env> {
  private readonly sockets = new Sockets(this.ctx);
  private keeper?: Keeper;

  private keeperOf(lab: string): Keeper {
    this.keeper ??= new Keeper(lab, this.env, this.ctx, this.sockets);
    return this.keeper;
  }

  override async fetch(request: Request): Promise<Response> {
    const response = await labRoutes.fetch(request, {
      keeperOf: (lab: string) => this.keeperOf(lab),
      sockets: this.sockets,
      variables: this.env,
      // Whatever the route, for a stream that is left unread would outlive the request.
      bytes: await request.arrayBuffer(),
    });
    return privately(response);
  }

  /** A problem loses its class on the way to the Worker, so this answers with the response itself. */
  async restore(lab: string, body: ReadableStream<Uint8Array>): Promise<Response> {
    try {
      return privately(Response.json(await this.keeperOf(lab).restore(body), { status: 201 }));
    } catch (fault) {
      await drain(body);
      return problemFrom(fault).toResponse();
    }
  }

  describeApi(): string {
    return JSON.stringify(openApiDocument());
  }

  async wake(lab: string): Promise<void> {
    await this.keeperOf(lab).wake(false);
  }

  override async alarm(): Promise<void> {
    const lab = await Alarm.labOf(this.ctx.storage);
    if (lab) await this.keeperOf(lab).wake(true);
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const { lab, viewer } = attachmentOf(socket);
    if (!viewer) await this.sockets.greet(this.keeperOf(lab), socket, message);
  }

  // The peer's own code may be one that can't be sent back, such as 1006.
  override webSocketClose(socket: WebSocket): void {
    socket.close(1000);
  }
}
