VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LINT := .tools/golangci-lint-2.15.0
TARGETS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: build demo test race lint bench dist browser

build:
	go build -o bin/sameshelf ./cmd/sameshelf

demo: browser build
	bin/sameshelf demo

test: browser node_modules lint
	go test -timeout 30m ./...

race: browser node_modules
	go test -race -timeout 60m ./...

lint: node_modules $(LINT)
	$(LINT) run
	npx --no-install tsc --checkJs -p .

bench: browser build
	go run ./cmd/bench

browser:
	@sh scripts/browser.sh

node_modules: package.json package-lock.json
	@command -v npm >/dev/null || { echo "The tests need Node.js 20 or newer, with npm (on Debian: apt-get install nodejs npm)." >&2; exit 1; }
	npm ci --no-audit --no-fund
	@touch $@

$(LINT):
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
	mv .tools/golangci-lint $@

# A release has ECharts in it, so that its reports need no network.
dist: node_modules
	rm -rf dist
	cp node_modules/echarts/dist/echarts.min.js templates/echarts.min.txt
	@set -e; for target in $(TARGETS); do \
		os=$${target%/*} arch=$${target#*/}; name=sameshelf-$(VERSION)-$$os-$$arch; echo dist/$$name; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -tags release -trimpath -ldflags "-s -w -X main.version=$(VERSION)" -o dist/$$name/ ./cmd/sameshelf; \
		cp -R LICENSE README.md README.zh.md docs dist/$$name/; \
		cat node_modules/echarts/NOTICE node_modules/echarts/LICENSE > dist/$$name/LICENSE.echarts; \
		tar -czf dist/$$name.tar.gz -C dist $$name; rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 *.tar.gz > SHA256SUMS
