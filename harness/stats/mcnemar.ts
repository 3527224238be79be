import { binomialTail } from "./binomial.ts";

/** The exact two-sided p-value for `b` discordant pairs one way and `c` the other. It is 1 without any, never 0. */
export function mcnemar(b: number, c: number): number {
  if (Math.abs(b - c) <= 1) return 1;
  return Math.max(Math.min(2 * binomialTail(Math.max(b, c), b + c, 0.5), 1), Number.MIN_VALUE);
}
