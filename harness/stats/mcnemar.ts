import { logFactorial } from "./binomial.ts";

/** The exact two-sided p-value for `b` discordant pairs one way and `c` the other. It is 1 without any, never 0. */
export function mcnemar(b: number, c: number): number {
  if (Math.abs(b - c) <= 1) return 1;
  const n = b + c;
  const fewer = Math.min(b, c);
  let mass = Math.exp(logFactorial(n) - logFactorial(fewer) - logFactorial(n - fewer) - n * Math.LN2);
  let tail = 0;
  for (let k = fewer; k >= 0 && mass > 0; k--) {
    tail += mass;
    mass *= k / (n - k + 1);
  }
  return Math.max(Math.min(2 * tail, 1), Number.MIN_VALUE);
}
