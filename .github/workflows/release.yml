# Tests on all three systems, and builds the wheels and archives. For a tag it drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      # The program then needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Unit tests
        run: cargo test --locked --lib
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          # glibc 2.17, as in CentOS 7. Other systems ignore it.
          manylinux: "2014"
          args: --release --out wheels
      - name: Test the installed wheel
        env:
          BAEM_PORTABLE: "1"
        run: |
          python -m pip install wheels/*.whl
          python tests/systems.py "$(python -c 'import shutil; print(shutil.which("baem"))')"
      - name: Pack the same program as an archive
        run: |
          mkdir dist "baem-$TARGET"
          cp wheels/*.whl dist
          python -m zipfile --extract wheels/*.whl unpacked
          install -m 755 unpacked/*.data/scripts/baem* "baem-$TARGET"
          cp README.md README.ko.md LICENSE-* "baem-$TARGET"
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "dist/baem-$TARGET.zip" "baem-$TARGET"
          else
            tar -czf "dist/baem-$TARGET.tar.gz" "baem-$TARGET"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [checks, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: sha256sum baem-* >SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes baem-* SHA256SUMS
