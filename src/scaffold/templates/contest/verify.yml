# Set the repository variable SETTER_WHEEL to the URL of setter's wheel for Linux on x86-64.
name: verify
on: [push, pull_request]

jobs:
  verify:
    runs-on: ubuntu-latest
    env:
      SETTER_CACHE: ${{ github.workspace }}/.cache/setter
      SETTER_WHEEL: ${{ vars.SETTER_WHEEL }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: .cache
          key: setter-${{ github.run_id }}
          restore-keys: setter-
      - run: pipx install "${SETTER_WHEEL:?set this repository variable}"
      - run: setter verify
