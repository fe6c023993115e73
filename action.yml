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
      # A binary that was built on one image may need a C library that another lacks.
      run: |
        digest=$(bash "$GITHUB_ACTION_PATH/scripts/source-digest")
        echo "key=tiltyard-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-own}-$digest" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/tiltyard
        key: ${{ steps.key.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/tiltyard"
    # Saved before the check, so that a job that finds a mistake does not have to build again.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/tiltyard
        key: ${{ steps.key.outputs.key }}
    - shell: bash
      # Inputs go through the environment, so that the shell never runs them.
      env:
        TILTYARD_PATH: ${{ inputs.path }}
        TILTYARD_ARGS: ${{ inputs.args }}
      run: |
        set -f
        echo "$RUNNER_TEMP/tiltyard/bin" >> "$GITHUB_PATH"
        "$RUNNER_TEMP/tiltyard/bin/tiltyard" check --format github $TILTYARD_ARGS -- "$TILTYARD_PATH"
