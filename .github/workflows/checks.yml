# Runs the parts of .ci/run side by side, for every pull request, for the main branch and for a release.
name: Checks

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        # Parts that use the same build share a job.
        parts: [lint licences, test releases windows, msrv cross, install, exports]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      CARGO_INCREMENTAL: "0"
    steps:
      - uses: actions/checkout@v6
        with:
          # scripts/check-release builds earlier releases.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      # The tests of the pages need Firefox. Ubuntu has no firefox-esr for .ci/run to install.
      - if: contains(matrix.parts, 'test')
        uses: browser-actions/setup-firefox@v1
        with:
          firefox-version: latest-esr
      - run: .ci/run ${{ matrix.parts }}
