# Set the repository variable SETTER_GIT to the git URL of setter.
name: verify
on: [push, pull_request]

jobs:
  verify:
    runs-on: ubuntu-latest
    env:
      SETTER_CACHE: ${{ github.workspace }}/.cache/setter
      SETTER_GIT: ${{ vars.SETTER_GIT }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: .cache
          key: setter-${{ github.run_id }}
          restore-keys: setter-
      - run: cargo install --locked --root .cache --git "$SETTER_GIT" problem-setter
      - run: .cache/bin/setter verify
