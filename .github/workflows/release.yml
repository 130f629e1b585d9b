# A version's tag builds and plays each system's download, and drafts a release that holds them.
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
        # Not the latest: a download runs on the system that built it, and on newer ones.
        # GitHub retires ubuntu-22.04 in April 2027. Build in a container of it from then on.
        system: [ubuntu-22.04, windows-2022, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint constraints.txt ".[download]"
      - name: The tag names the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "$(python -c 'import inglenook; print(end="v" + inglenook.__version__)')"
      - run: python -m scripts.download.build
      - run: python -m scripts.download.trial dist/Inglenook-*
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: dist/Inglenook-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum Inglenook-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes Inglenook-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
