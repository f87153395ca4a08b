// Package e2e tests the built program from outside, on Linux: its hooks as processes, its screen in a pseudo-terminal,
// and both with the real Claude Code when CLAUDE_BIN names one. It also holds the benchmark that .ci/bench runs.
package e2e
