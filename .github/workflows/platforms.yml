# The tests that need no browser, on real Windows and macOS. This has not been run on GitHub.
name: Windows and macOS

# By hand only: a teacher's fork is for publishing a site, and would pay for these minutes.
on:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.10", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py test --all --ignore=tests/browser
