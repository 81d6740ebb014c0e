# Proves a project in four shards, and fails only on entries that known.json does not hold.
# The image has frama-c-mcp, Frama-C and the provers.
name: Verify

on: pull_request

permissions:
  contents: read

jobs:
  prove:
    runs-on: ubuntu-24.04
    container: ${{ vars.FRAMA_C_MCP_IMAGE }}
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - run: frama-c-mcp check --shard ${{ matrix.shard }}/4 --baseline known.json --deadline 3000 --format text --receipt shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  gate:
    needs: prove
    runs-on: ubuntu-24.04
    container: ${{ vars.FRAMA_C_MCP_IMAGE }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: frama-c-mcp merge shard-*.json --baseline known.json --format text
