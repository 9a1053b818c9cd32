// Runs before the rest of the page's code, so that a known lab's rulebook and stored fold are on their way meanwhile.
import { listingOf } from "../rulebooks/index.ts";
import { Cache } from "./cache.ts";
import { currentPass } from "./keyring.ts";

const pass = currentPass(/^\/lab\/(\w+)/.exec(location.pathname)?.[1] ?? "");
if (pass) {
  new Cache(pass.key).fold();
  // The door asks for it again, and says so if it can't be had.
  listingOf(pass.rulebook)
    ?.load()
    .catch(() => {});
}
