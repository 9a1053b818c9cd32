#!/usr/bin/env node

import { version } from "../package.json";
import { HELP, parseArguments } from "./arguments.ts";
import { Failure } from "./failure.ts";
import { reissueRefereeLink } from "./operator.ts";
import { serve } from "./serve.ts";

try {
  const invocation = parseArguments(process.argv.slice(2));
  if (invocation.action === "serve") await serve(invocation.options);
  else if (invocation.action === "verify") await (await import("./verify.ts")).verify(invocation.file);
  else if (invocation.action === "reissue") await reissueRefereeLink(invocation.data, invocation.lab);
  else console.log(invocation.action === "help" ? HELP : version);
} catch (error) {
  console.error(error instanceof Failure ? `athanor: ${error.message}` : error);
  process.exit(1);
}
