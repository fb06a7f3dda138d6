"""The benchmark. `scripts/bench` runs it, and docs/performance.md has its method and figures."""
