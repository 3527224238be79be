import type { VNode } from "preact";
import type { Vote } from "../votes/vote.ts";

export function VoteChip({ vote }: { vote: Vote | null | undefined }): VNode {
  return <span class={`chip ${vote ?? "none"}`}>{vote ?? "no vote"}</span>;
}
