import type { ComponentChildren } from "preact";
import { useLab } from "../../client/lab.ts";
import { Facts } from "../../ui/facts.tsx";
import { NeedsMe } from "./needs-me.tsx";
import { Repairs } from "./repairs.tsx";
import { LatestResults, UnreadResults } from "./results.tsx";
import { Slots } from "./slots.tsx";

export function Bench(): ComponentChildren {
  const { pages, view } = useLab();
  return (
    <>
      <NeedsMe />
      <UnreadResults />
      <Facts figures facts={pages.figures(view.open)} />
      {pages.BenchNotice && <pages.BenchNotice {...view} />}
      <Repairs />
      <Slots />
      <LatestResults />
    </>
  );
}
