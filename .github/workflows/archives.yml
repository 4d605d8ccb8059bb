# For a tag, builds each system's archive on that system, tries it, and attaches it to a draft release.
name: Archives

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest, launcher: Blockwright.bat }
          - { system: linux, runner: ubuntu-latest, launcher: blockwright }
          - { system: macos, runner: macos-latest, launcher: blockwright }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - run: uv run python -m tools.bundle ${{ matrix.system }}
      - name: Unpack it elsewhere, and make a world with it
        run: |
          python -c "import shutil, sys; shutil.unpack_archive(sys.argv[1], '../unpacked')" dist/blockwright-*
          ../unpacked/Blockwright/${{ matrix.launcher }} new Trial
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/blockwright-*
          compression-level: 0

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
