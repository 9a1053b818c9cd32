import "./lab/head-start.ts";
import { render } from "preact";
import { LocationProvider, Route, Router } from "preact-iso/router";
import { installServiceWorker } from "./lab/push.ts";
import { Door } from "./screens/door.tsx";
import { Dialog } from "./ui/dialog.tsx";
import { onDemand } from "./ui/on-demand.tsx";
import { Toasts } from "./ui/toast.tsx";
import "./styles/index.css";

const Home = onDemand(async () => (await import("./screens/home/home.tsx")).Home);

render(
  <LocationProvider>
    <Router>
      <Route path="/lab/:id/:screen?" component={Door} />
      <Route default component={Home} />
    </Router>
    <Dialog />
    <Toasts />
  </LocationProvider>,
  document.body,
);

// It fetches the whole site, which can wait until this page has what it needs.
setTimeout(installServiceWorker, 2000);
