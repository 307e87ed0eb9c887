# Checked with actionlint. Not yet run on GitHub.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
        python: ["3.11", "3.13", "3.15"]
        exclude:
          # The tests of listening, which only Linux runs, need onnxruntime.
          - { system: ubuntu-24.04, python: "3.15" }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      TRAINER_PYTHON: python
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Set up, and run a command
        if: runner.os != 'Windows'
        run: ./practise decode 3H QD 2C 9S
      - name: Set up, and run a command on Windows
        if: runner.os == 'Windows'
        run: ./practise.cmd decode 3H QD 2C 9S
      - name: Run the tests
        run: python scripts/launch.py check

  wheels:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: pipx install uv
      - run: python3 scripts/constraints.py
