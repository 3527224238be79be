import { expect, it } from "vitest";
import { hook } from "../../tests/support/hook.ts";
import { describeTime } from "./time-anchor.ts";

it.each([
  ["Asia/Kathmandu", 345, "Friday 2026-01-02 01:45 (Asia/Kathmandu, UTC+05:45)"],
  ["America/St_Johns", -210, "Thursday 2026-01-01 16:30 (America/St_Johns, UTC-03:30)"],
])("gives the weekday and the time in %s, beside UTC", (zone, offset, local) => {
  expect(describeTime(new Date("2026-01-01T20:00:00Z"), zone, offset)).toContain(
    `${local}. UTC: 2026-01-01 20:00.`,
  );
});

it.each(["SessionStart", "UserPromptSubmit"])(
  "adds the machine's time to the context on %s",
  async (event) => {
    const { code, json } = await hook({ hook_event_name: event }, { env: { TZ: "Asia/Tokyo" } });
    expect(code).toBe(0);
    expect(json.hookSpecificOutput).toEqual({
      hookEventName: event,
      additionalContext: expect.stringContaining("(Asia/Tokyo, UTC+09:00)"),
    });
  },
);
