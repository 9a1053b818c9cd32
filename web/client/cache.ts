import { delMany, get, getMany, keys, setMany } from "idb-keyval";
import type { Commit } from "../../core/state/commit.ts";
import type { View } from "../../core/state/state.ts";

const COMMITS_PER_PAGE = 500;

export interface Fold {
  version: string;
  view: View;
  count: number;
}

/** One key's stream as this browser last saw it. Only a short cut: whatever fails here is read from the server again. */
export class Cache {
  private saved = 0;

  constructor(private readonly key: string) {}

  private pagesOf(from: number, count: number): number[] {
    const first = Math.floor(from / COMMITS_PER_PAGE);
    return Array.from({ length: Math.ceil(count / COMMITS_PER_PAGE) - first }, (_, index) => first + index);
  }

  fold(): Promise<Fold | undefined> {
    return get<Fold>(`${this.key} fold`).catch(() => undefined);
  }

  async commits(count: number): Promise<Commit[]> {
    const names = this.pagesOf(0, count).map((page) => `${this.key} ${page}`);
    const pages = await getMany<string | undefined>(names).catch(() => []);
    const commits = pages.flatMap((page): Commit[] => JSON.parse(page ?? "[]"));
    // A tab that lagged behind may have cut a page short.
    this.saved = commits.length === count ? count : 0;
    return commits.slice(0, this.saved);
  }

  async save(view: View, commits: readonly Commit[]): Promise<void> {
    const fold: Fold = { version: __STATE_VERSION__, view, count: commits.length };
    const pages = this.pagesOf(this.saved, commits.length).map((page): [string, unknown] => [
      `${this.key} ${page}`,
      // As text, which is read back faster than a clone.
      JSON.stringify(commits.slice(page * COMMITS_PER_PAGE, (page + 1) * COMMITS_PER_PAGE)),
    ]);
    this.saved = commits.length;
    await setMany([[`${this.key} fold`, fold], ...pages]).catch(() => {
      this.saved = 0;
    });
  }

  async clear(): Promise<void> {
    this.saved = 0;
    await keys<string>()
      .then((names) => delMany(names.filter((name) => name.startsWith(`${this.key} `))))
      .catch(() => {});
  }
}
