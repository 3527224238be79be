export type IntervalFlag = "degenerate" | "few-groups" | "few-positives" | "often-undefined";

/** A statistic with its 95% interval. One that has no value is `null`, with the reason. */
export interface Estimate {
  readonly value: number | null;
  readonly low: number | null;
  readonly high: number | null;
  readonly reason?: string;
  /** Why the interval should not be trusted. */
  readonly flags?: readonly IntervalFlag[];
}
