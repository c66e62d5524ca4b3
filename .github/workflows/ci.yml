name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # Codex's sandbox and the suite's own network namespace both need user namespaces.
      - run: sudo apt-get update && sudo apt-get install -y tmux iproute2 && sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
