import type { ItemFacts } from "../../datasets/item.ts";
import type { StoredFinding } from "../run-data.ts";
import { isFired, type OutcomeName, outcomeName } from "../score/outcomes.ts";

/** An item whose outcome differs between two runs. */
export interface Flip {
  readonly id: string;
  readonly label: 0 | 1 | null;
  readonly from: OutcomeName;
  readonly to: OutcomeName;
  /** `changed` where there is no label, or where neither side fired. */
  readonly effect: "broken" | "fixed" | "changed";
  /** From the side that fired, where that is known. */
  readonly rule?: string;
  readonly quote?: string;
}

export interface Side {
  readonly outcomes: Uint8Array;
  findings?(item: number): readonly StoredFinding[];
}

const ORDER = ["broken", "fixed", "changed"];

/** The broken items come first. */
export function findFlips(items: readonly ItemFacts[], a: Side, b: Side, labels?: Int8Array): Flip[] {
  const flips = items.flatMap(({ id }, at): Flip[] => {
    const [from, to] = [a.outcomes[at], b.outcomes[at]];
    if (from === to) return [];
    const label = labels?.[at] === 1 ? 1 : labels?.[at] === 0 ? 0 : null;
    const isRight = isFired(to) === (label === 1);
    const effect = label === null || isFired(from) === isFired(to) ? "changed" : isRight ? "fixed" : "broken";
    const [finding] = (isFired(to) ? b : a).findings?.(at) ?? [];
    const evidence = finding && { rule: finding.rule, quote: finding.quote || finding.detail };
    return [{ id, label, from: outcomeName(from), to: outcomeName(to), effect, ...evidence }];
  });
  return flips.sort((x, y) => ORDER.indexOf(x.effect) - ORDER.indexOf(y.effect));
}
