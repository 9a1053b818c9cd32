import { type Calendar, dateOf, nameDate } from "./calendar.ts";
import { counted } from "./words.ts";

export const ROUND = 6;
export const MINUTE = 60;
export const TURN = 10 * MINUTE;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;
export const MONTH = 30 * DAY;
export const YEAR = 365 * DAY;

export const [DAWN, DUSK] = [6 * HOUR, 18 * HOUR];

export const SECONDS_IN = {
  round: ROUND,
  minute: MINUTE,
  turn: TURN,
  hour: HOUR,
  day: DAY,
  week: WEEK,
  month: MONTH,
  year: YEAR,
};

/** Exact to the minute. Weeks and months are used only where they come out even, as people count. */
export function formatSpan(seconds: number): string {
  if (seconds <= 0) return "no time";
  if (seconds < MINUTE) return counted(Math.ceil(seconds / ROUND), "round");
  if (seconds % YEAR !== 0 && seconds % MONTH === 0) return counted(seconds / MONTH, "month");
  if (seconds % YEAR !== 0 && seconds % WEEK === 0) return counted(seconds / WEEK, "week");
  const parts: string[] = [];
  let left = seconds;
  for (const unit of ["year", "day", "hour", "minute"] as const) {
    const count = Math.floor(left / SECONDS_IN[unit]);
    left -= count * SECONDS_IN[unit];
    if (count > 0) parts.push(counted(count, unit));
  }
  return parts.join(" ");
}

/** A span that is counting down, cut to its two largest parts so that it holds still long enough to read. */
export function formatWait(seconds: number): string {
  const grain = seconds >= YEAR ? DAY : seconds >= DAY ? HOUR : seconds >= MINUTE ? MINUTE : 1;
  // A few stray seconds mustn't add an hour.
  const shown = grain > MINUTE ? seconds - (seconds % MINUTE) : seconds;
  return formatSpan(Math.ceil(shown / grain) * grain);
}

/** An average, to which the hours of a week or more add nothing. */
export const formatRoughly = (seconds: number): string =>
  formatWait(seconds >= WEEK ? Math.round(seconds / DAY) * DAY : Math.round(seconds));

/** The number that the calendar gives to the day. */
export const dayAt = ({ origin }: Calendar, gameTime: number): number => origin + Math.floor(gameTime / DAY);

export function formatDate(gameTime: number, calendar: Calendar | null): string {
  if (calendar) return nameDate(calendar, dateOf(calendar, dayAt(calendar, gameTime)));
  const year = Math.floor(gameTime / YEAR);
  const day = Math.floor((gameTime % YEAR) / DAY) + 1;
  return year > 0 ? `Year ${year + 1}, day ${day}` : `Day ${day}`;
}

export function formatMoment(gameTime: number, calendar: Calendar | null): string {
  const clock = [(gameTime % DAY) / HOUR, (gameTime % HOUR) / MINUTE]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");
  return `${formatDate(gameTime, calendar)}, ${clock}`;
}

export function formatRate(rate: number): string {
  if (rate === 1) return "real time";
  if (rate * MINUTE >= DAY) return `${formatSpan(Math.round(rate * MINUTE))} a minute`;
  return rate * HOUR >= DAY
    ? `${formatSpan(Math.round(rate * HOUR))} an hour`
    : `${formatSpan(Math.round(rate * DAY))} a day`;
}
