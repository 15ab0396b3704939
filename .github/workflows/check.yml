name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    runs-on: ubuntu-latest
    container:
      image: python:${{ matrix.python }}-bookworm
      # So that processes which the tests kill are cleared away.
      options: --init
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
