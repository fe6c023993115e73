name: tiltyard check
description: Check the setups of a turn-based battle game, and annotate the findings
inputs:
  path:
    description: The folder to search for setups
    default: .
  args:
    description: More options for `tiltyard check`, separated by spaces
    default: ""
runs:
  using: composite
  steps:
    - id: key
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find Cargo.toml Cargo.lock src crates -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/tiltyard
        key: tiltyard-${{ runner.os }}-${{ runner.arch }}-${{ steps.key.outputs.digest }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/tiltyard"
    - shell: bash
      # Inputs go through the environment, so that the shell never runs them.
      env:
        TILTYARD_PATH: ${{ inputs.path }}
        TILTYARD_ARGS: ${{ inputs.args }}
      run: |
        set -f
        echo "$RUNNER_TEMP/tiltyard/bin" >> "$GITHUB_PATH"
        "$RUNNER_TEMP/tiltyard/bin/tiltyard" check --format github $TILTYARD_ARGS -- "$TILTYARD_PATH"
