# Collects a study, publishes its report, and fails unless the release ships.
# It expects the study in shelf/. The runner has Chrome.
#
# To make the archive, run `make dist` in a clone of sameshelf. Put the Linux amd64
# file from dist/ where the runner can fetch it, such as in a release of your own
# repository, and set the repository variable SAMESHELF_ARCHIVE to its address.
name: Same shelf
on:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * *"
permissions:
  contents: read
jobs:
  study:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    env:
      STORE_PASSWORD: ${{ secrets.STORE_PASSWORD }}
      ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
    steps:
      - uses: actions/checkout@v5
      - name: Install sameshelf
        env:
          ARCHIVE: ${{ vars.SAMESHELF_ARCHIVE }}
        run: |
          mkdir "$RUNNER_TEMP/sameshelf"
          curl -fsSL "$ARCHIVE" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/sameshelf"
          echo "$RUNNER_TEMP/sameshelf" >> "$GITHUB_PATH"
      - run: sameshelf check shelf/study.yaml
      - run: sameshelf collect shelf/study.yaml --out run
      - name: Report, even on a run that stopped early
        if: ${{ !cancelled() && hashFiles('run/run.json') != '' }}
        run: |
          sameshelf report run --out report
          sed '/<!-- end of summary -->/q' report/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
      - run: sameshelf gate run --max-age 6h
