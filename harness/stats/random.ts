/** Uniform on [0, 1). */
export type Random = () => number;

/** The sfc32 generator. Stored intervals depend on its sequence, so it must not change. */
export function seededRandom(seed: number): Random {
  const state = Int32Array.of(0, seed, Math.floor(seed / 2 ** 32), 1);
  const next: Random = () => {
    const b = state[1] ?? 0;
    const c = state[2] ?? 0;
    const counter = state[3] ?? 0;
    const sum = ((state[0] ?? 0) + b + counter) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + sum;
    state[3] = counter + 1;
    return (sum >>> 0) / 2 ** 32;
  };
  // Neighbouring seeds give alike first draws until the state has mixed.
  for (let round = 0; round < 15; round++) next();
  return next;
}
