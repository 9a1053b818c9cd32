type Bindings = import("../../../api/http/env.ts").Env;

declare namespace Cloudflare {
  interface Env extends Bindings {}
  interface GlobalProps {
    mainModule: typeof import("../../../api/worker.ts");
  }
}
