# Pushing a tag such as v1.2.3 publishes a binary for each system, with its completions and a checksum, and a wheel.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The container has an older C library than the runner, so that the binary runs on more systems.
          - { os: ubuntu-latest, container: "rust:1-bookworm", target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/tiltyard${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --component llvm-tools --target "$TARGET" --no-self-update
      - run: RUSTUP_TOOLCHAIN=stable scripts/build-guided "$TARGET"
      - name: Try the binary
        run: |
          test "$("$BINARY" --version)" = "tiltyard ${GITHUB_REF_NAME#v}"
          scripts/smoke "$PWD/$BINARY"
          # The goldens show that this system fights the same battles as every other.
          "$BINARY" test setups testdata
      - name: Pack it
        run: |
          name=tiltyard-$GITHUB_REF_NAME-$TARGET
          mkdir -p "$name/completions" dist
          cp "$BINARY" README.md CHANGELOG.md LICENSE "$name"
          for shell in bash zsh fish powershell; do
            "$BINARY" completions "$shell" >"$name/completions/$shell"
          done
          tar -czf "dist/$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  wheel:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path crates/python/Cargo.toml --out dist
          manylinux: "2_28"
          rust-toolchain: stable
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          python -c 'import tiltyard; print(tiltyard.load("setups/lanternfen").simulate(ai="easy"))'
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: dist

  publish:
    needs: [build, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- *.tar.gz *.whl >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes -- *.tar.gz *.whl SHA256SUMS
