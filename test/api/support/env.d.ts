type Bindings = import("../../../api/env.ts").Env;

declare namespace Cloudflare {
  interface Env extends Bindings {}
  interface GlobalProps {
    mainModule: typeof import("../../../api/worker.ts");
  }
}
