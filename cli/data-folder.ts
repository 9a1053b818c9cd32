import { accessSync, constants, mkdirSync } from "node:fs";
import { Failure, messageOf } from "./failure.ts";

export function prepareDataFolder(path: string): void {
  try {
    // It will hold the dice seeds and the referees' secrets.
    mkdirSync(path, { recursive: true, mode: 0o700 });
    accessSync(path, constants.R_OK | constants.W_OK);
  } catch (error) {
    throw new Failure(`Can't keep data in ${path} (${messageOf(error)}). Choose another folder with --data.`);
  }
}
