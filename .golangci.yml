version: "2"
run:
  timeout: 15m
formatters:
  enable: [gofmt]
linters:
  default: standard
  enable: [bodyclose, containedctx, depguard, errorlint, forcetypeassert, gocritic, gosec, misspell, nilerr, nilnil, noctx, revive, unconvert, unparam]
  settings:
    gosec:
      # A command-line tool reads the paths and addresses that its user names, writes
      # files for others to read, and uses seeded randomness on purpose.
      excludes: [G115, G122, G301, G302, G304, G306, G404, G703, G704]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: error-strings
        - name: unused-parameter
    depguard:
      rules:
        data:
          files: ["**/data/**"]
          deny:
            - {pkg: sameshelf/collect, desc: data imports no other stage}
            - {pkg: sameshelf/analyze, desc: data imports no other stage}
            - {pkg: sameshelf/report, desc: data imports no other stage}
            - {pkg: sameshelf/templates, desc: data imports no other stage}
        data-base:
          files: ["**/data/table/**", "**/data/match/**", "**/data/platform/**", "**/data/contract/**"]
          deny:
            - {pkg: sameshelf/data/catalog, desc: the base of data imports nothing above it}
        data-catalog:
          files: ["**/data/table/**", "**/data/match/**", "**/data/platform/**", "**/data/contract/**", "**/data/catalog/**"]
          deny:
            - {pkg: sameshelf/data/study, desc: study stands above these}
            - {pkg: sameshelf/data/runlog, desc: runlog stands above these}
        data-study:
          files: ["**/data/study/**"]
          deny:
            - {pkg: sameshelf/data/runlog, desc: runlog stands above study}
        collect:
          files: ["**/collect/**"]
          deny:
            - {pkg: sameshelf/analyze, desc: collect records facts and never scores}
            - {pkg: sameshelf/report, desc: stages meet only in cmd/internal/job}
            - {pkg: sameshelf/templates, desc: only report has words}
        agent:
          files: ["**/collect/agent/**", "**/collect/extract/**"]
          deny:
            - {pkg: sameshelf/data/study, desc: no label may reach an agent}
            - {pkg: sameshelf/data/catalog, desc: no label may reach an agent}
            - {pkg: sameshelf/data/runlog, desc: no label may reach an agent}
        analyze:
          files: ["**/analyze/**"]
          deny:
            - {pkg: sameshelf/collect, desc: stages meet only in cmd/internal/job}
            - {pkg: sameshelf/report, desc: stages meet only in cmd/internal/job}
            - {pkg: sameshelf/templates, desc: only report has words}
        stats:
          files: ["**/analyze/stats/**", "!$test"]
          deny:
            - {pkg: sameshelf, desc: stats knows nothing of shops}
        report:
          files: ["**/report/**"]
          deny:
            - {pkg: sameshelf/collect, desc: stages meet only in cmd/internal/job}
        arrow:
          files: ["$all", "!**/data/runlog/**"]
          deny:
            - {pkg: github.com/apache/arrow, desc: runlog owns the file formats}
        chromedp:
          files: ["$all", "!**/collect/browser/**"]
          deny:
            - {pkg: github.com/chromedp, desc: only browser speaks the DevTools protocol}
        sdks:
          files: ["$all", "!**/collect/agent/model/**", "!**/collect/agent/command/**"]
          deny:
            - {pkg: github.com/openai, desc: provider SDKs stay in agent/model}
            - {pkg: github.com/anthropics, desc: provider SDKs stay in agent/model}
            - {pkg: google.golang.org/genai, desc: provider SDKs stay in agent/model}
            - {pkg: github.com/modelcontextprotocol, desc: the MCP SDK stays in agent/command}
        heavy:
          files: ["$all", "!**/cmd/**"]
          deny:
            - {pkg: sameshelf/collect/agent/model, desc: only cmd imports the SDKs}
            - {pkg: sameshelf/collect/agent/command, desc: only cmd imports the SDKs}
            - {pkg: sameshelf/data/northline, desc: nothing else knows the demo store}
  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: _test\.go, linters: [gosec]}
