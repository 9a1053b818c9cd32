import { beforeEach } from "vitest";
import { seedRandomness } from "../../support/seeded-random.js";

// The Worker runs in the tests' own isolate. By the test's name, so that it has the same dice when it is run alone.
seedRandomness("before the first test");
beforeEach(({ task }) => seedRandomness(task.fullName));
