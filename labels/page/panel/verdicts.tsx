import type { VNode } from "preact";
import type { HiddenVerdict } from "../../schemas.ts";

export function Verdicts({ verdicts }: { verdicts: readonly HiddenVerdict[] | undefined }): VNode | null {
  if (!verdicts) return <p class="hint">The detectors' verdicts show once your decision is saved.</p>;
  if (verdicts.length === 0) return null;
  return (
    <section class="verdicts" aria-label="Verdicts">
      <h2>What the detectors said</h2>
      {verdicts.map(({ detector, outcome, findings }) => (
        <div key={detector}>
          <p>
            <span class={`chip ${outcome === "fired" ? "yes" : "none"}`}>{outcome}</span> {detector}
          </p>
          {findings.map(({ rule, quote }, at) => (
            <p class="hint" key={at}>
              {rule}
              {quote && `: ${quote}`}
            </p>
          ))}
        </div>
      ))}
    </section>
  );
}
