import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { activityStarted } from "../../../core/features/bench/activities.ts";
import type { Option } from "../../../core/forms/field.ts";
import type { Commit } from "../../../core/state/commit.ts";
import { formatMoment } from "../../../core/text/time.ts";
import { useLab } from "../../client/lab.ts";
import { type Filter, TOPICS } from "./filter.ts";

/** Older work is found by searching for its name. */
const MOST_ACTIVITIES = 200;

export function Filters({
  log,
  filter,
  onChange,
}: {
  log: readonly Commit[];
  filter: Filter;
  onChange(filter: Filter): void;
}): ComponentChildren {
  const { characters, seats } = useLab().open;
  const people = [
    ...Object.values(characters).map(({ id, name }) => ({ value: id, label: name })),
    ...Object.values(seats).map(({ id, name, role }) => ({ value: id, label: `${name} (${role})` })),
  ];
  const activities = useMemo(
    () =>
      log
        .flatMap(({ events, gameTime }) =>
          events.filter(activityStarted.is).map(({ activity, title }) => ({ activity, title, gameTime })),
        )
        .slice(-MOST_ACTIVITIES)
        .reverse()
        .map(({ activity, title, gameTime }) => ({ value: activity, label: `${title} (${formatMoment(gameTime)})` })),
    [log],
  );
  const narrowing = (
    key: "who" | "activity" | "topic",
    label: string,
    all: string,
    options: readonly Option[],
  ): ComponentChildren => (
    <select
      aria-label={label}
      value={filter[key] ?? ""}
      onChange={(event) => onChange({ ...filter, [key]: event.currentTarget.value })}
    >
      <option value="">{all}</option>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
  return (
    <search class="filters">
      <input
        type="search"
        aria-label="Search the log"
        placeholder="Search"
        value={filter.text}
        onInput={(event) => onChange({ ...filter, text: event.currentTarget.value })}
      />
      {narrowing("who", "Character or player", "Everyone", people)}
      {narrowing("activity", "Activity", "All work", activities)}
      {narrowing("topic", "Topic", "Everything", TOPICS)}
    </search>
  );
}
