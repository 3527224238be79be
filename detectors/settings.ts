export type Environment = Readonly<Record<string, string | undefined>>;

/** Everything beside the subject that may change a verdict. */
export interface Settings {
  /** Only the variables that detectors and packs heed. */
  readonly env: Environment;
}

const HEEDED = /^(LLM_DARK_PATTERNS_|LDP_|AGENTCLOSEOUT_)/;

export function loadSettings(env: Environment = process.env): Settings {
  return { env: Object.fromEntries(Object.entries(env).filter(([name]) => HEEDED.test(name))) };
}
