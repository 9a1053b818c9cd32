import { DurableObject } from "cloudflare:workers";
import { Alarm } from "../lab/alarm.ts";
import { LabQueue } from "../lab/queue.ts";
import { attachmentOf, Sockets } from "../lab/sockets.ts";
import { subscribe } from "../lab/subscribe.ts";
import { problemFrom } from "../shared/problem.ts";
import type { LabBindings } from "../shared/variables.ts";
import { drain, withPrivateHeaders } from "./helpers.ts";
import { labRoutes } from "./lab-routes.ts";
import { openApiDocument } from "./openapi.ts";

/** One to a lab. All that it holds can be rebuilt from D1. */
export class Laboratory extends DurableObject<LabBindings> {
  private readonly sockets = new Sockets(this.ctx);
  private queue?: LabQueue;

  private queueOf(lab: string): LabQueue {
    this.queue ??= new LabQueue(lab, this.env, this.ctx, this.sockets);
    return this.queue;
  }

  override async fetch(request: Request): Promise<Response> {
    const response = await labRoutes.fetch(request, {
      queueOf: (lab: string) => this.queueOf(lab),
      sockets: this.sockets,
      variables: this.env,
      // Whatever the route, for a stream that is left unread would outlive the request.
      bytes: await request.arrayBuffer(),
    });
    return withPrivateHeaders(response);
  }

  /** A problem loses its class on the way to the Worker, so this answers with the response itself. */
  async importFrom(lab: string, body: ReadableStream<Uint8Array>): Promise<Response> {
    try {
      return withPrivateHeaders(Response.json(await this.queueOf(lab).importFrom(body), { status: 201 }));
    } catch (fault) {
      await drain(body);
      return problemFrom(fault).toResponse();
    }
  }

  describeApi(): string {
    return JSON.stringify(openApiDocument());
  }

  async wake(lab: string): Promise<void> {
    await this.queueOf(lab).wake(false);
  }

  override async alarm(): Promise<void> {
    const lab = await Alarm.labOf(this.ctx.storage);
    if (lab) await this.queueOf(lab).wake(true);
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const { lab, viewer } = attachmentOf(socket);
    if (!viewer) await subscribe(this.queueOf(lab), socket, message);
  }

  // The peer's own code may be one that can't be sent back, such as 1006.
  override webSocketClose(socket: WebSocket): void {
    socket.close(1000);
  }
}
