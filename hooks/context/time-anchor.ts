import type { ContextHook } from "./context-hook.ts";

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

function toTheMinute(date: Date): string {
  return date.toISOString().slice(0, 16).replace("T", " ");
}

function offsetName(minutes: number): string {
  const length = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return `UTC${minutes < 0 ? "-" : "+"}${length}`;
}

export function describeTime(now: Date, zone: string, offsetMinutes: number): string {
  const local = new Date(now.getTime() + offsetMinutes * 60_000);
  return [
    `Local time: ${WEEKDAYS[local.getUTCDay()]} ${toTheMinute(local)} (${zone}, ${offsetName(offsetMinutes)}).`,
    `UTC: ${toTheMinute(now)}.`,
    'Work out "today", "yesterday" and other relative dates from this clock.',
    "Versions, prices and news may have changed since your training: check them before calling them current.",
  ].join(" ");
}

export const timeAnchor: ContextHook = {
  name: "time-anchor",
  events: ["SessionStart", "UserPromptSubmit"],
  run: ({ now }) =>
    describeTime(
      now,
      Intl.DateTimeFormat().resolvedOptions().timeZone ?? "no named zone",
      -now.getTimezoneOffset(),
    ),
};
