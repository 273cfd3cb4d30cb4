name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, wheel: x86_64, binary: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, wheel: aarch64, binary: aarch64-unknown-linux-musl }
          - { runner: macos-latest, wheel: aarch64, binary: aarch64-apple-darwin }
          - { runner: macos-15-intel, wheel: x86_64, binary: x86_64-apple-darwin }
          - { runner: windows-latest, wheel: x64, binary: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --target "$TARGET"
          rustup default 1.95
      - name: Name the repository in the Python package
        run: |
          printf '\n[project.urls]\nRepository = "%s"\n' "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" >>python/pyproject.toml
      # First, since it would take in whatever the other steps leave in the checkout.
      - name: Build the source package
        if: matrix.runner == 'ubuntu-latest'
        run: pipx run build --sdist --outdir dist python
      - name: Build and try the binary
        run: |
          # Not in target/, where maturin's container would find build scripts that need a newer glibc.
          cargo install --locked --profile dist --path . --target "$TARGET" --target-dir "$RUNNER_TEMP/binary" --root package
          package/bin/snaky verify @best @9x9
          mkdir -p dist
          cp LICENSE README.md package/bin
          tar -czf "dist/snaky-$TARGET.tar.gz" -C package/bin .
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.wheel }}
          rust-toolchain: "1.95"
          manylinux: auto
          args: --manifest-path python/Cargo.toml --out dist
      - name: Try the wheel
        run: |
          pip install --no-index dist/*.whl
          python -c 'import snaky; assert snaky.verify("@best") and snaky.solve(shape="L5", board=6).exact'
          snaky verify @9x9
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.binary }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd dist
          sha256sum -- * >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
