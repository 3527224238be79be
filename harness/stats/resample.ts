import { drawBinomial } from "./binomial.ts";
import { countGroups, type Pattern } from "./patterns.ts";
import type { Random } from "./random.ts";

/** About how many plain draws cost as much as one binomial draw. */
const BINOMIAL_COST = 10;

/**
 * Returns a function that draws as many groups as there are, with replacement, and gives how often each pattern
 * came up. Both ways of drawing have the same distribution; the cheaper is taken.
 */
export function resampler(patterns: readonly Pattern[], random: Random): () => Float64Array {
  const groups = countGroups(patterns);
  const drawn = new Float64Array(patterns.length);
  if (groups < BINOMIAL_COST * patterns.length) {
    const patternOf = Int32Array.from(patterns.flatMap(({ count }, at) => Array<number>(count).fill(at)));
    return () => {
      drawn.fill(0);
      for (let draw = 0; draw < groups; draw++) {
        const at = patternOf[Math.floor(random() * groups)] ?? 0;
        drawn[at] = (drawn[at] ?? 0) + 1;
      }
      return drawn;
    };
  }
  const counts = Float64Array.from(patterns, ({ count }) => count);
  return () => {
    let toDraw = groups;
    let toDrawFrom = groups;
    for (let at = 0; at < counts.length; at++) {
      const count = counts[at] ?? 0;
      const times = drawBinomial(toDraw, count / toDrawFrom, random);
      drawn[at] = times;
      toDraw -= times;
      toDrawFrom -= count;
    }
    return drawn;
  };
}
