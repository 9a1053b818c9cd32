/** Android opens no webcal link. Google fetches a feed itself, so it can't have one from a laptop on plain http. */
export function calendarLinks(feed: string, userAgent: string): { label: string; href: string }[] {
  const webcal = feed.replace(/^https?:/, "webcal:");
  const google = `https://calendar.google.com/calendar/render?cid=${encodeURIComponent(webcal)}`;
  return [
    ...(userAgent.includes("Android") ? [] : [{ label: "Subscribe", href: webcal }]),
    ...(feed.startsWith("https:") ? [{ label: "Add to Google Calendar", href: google }] : []),
  ];
}
