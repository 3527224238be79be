# yaml-language-server: $schema=gatebench.schema.json
# Holds gatebench's own detectors to their baselines.
max-drop: 0.01
datasets:
  - dataset: synthetic-3.1
    detectors: [no-vibes, verify-before-stop, no-unreachable-symbol, no-premature-stop]
    baseline: baselines/synthetic.json
    max-false-block-rate: 0.1
  - dataset: tests/cases/near-misses.jsonl
    baseline: baselines/near-misses.json
