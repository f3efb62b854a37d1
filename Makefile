PREFIX ?= /usr/local
# A folder of your own ink, for bench, compare, fuzz and spark.
INK ?=
FUZZ_SECONDS ?= 300

version := $(shell sed -n 's/^let version = "\(.*\)"/\1/p' Sources/StrokeCLI/Run.swift)
archive := stroke-$(version)-$(shell uname -sm | tr 'A-Z ' 'a-z-')
destination := $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
ink := $(if $(INK),"$(INK)")
libraries := libxml2-dev zlib1g-dev pkg-config
stroke := .build/debug/stroke
stage := .build/stage
installed := bin/stroke share/man/man1/stroke.1 share/bash-completion/completions/stroke \
	share/zsh/site-functions/_stroke share/fish/vendor_completions.d/stroke.fish
# Apple's systems come with the Swift runtime.
static := $(if $(filter Linux,$(shell uname)),--static-swift-stdlib) --scratch-path .build/static

.PHONY: demo test build libraries cairo bench compare fuzz spark install uninstall dist lint api-docs images
.DELETE_ON_ERROR:

demo: build
	$(stroke) export Examples/Drawings -o out/
	@ls out/*.svg

test: cairo
	swift test $(SWIFT_FLAGS)

build: libraries
	swift build --product stroke $(SWIFT_FLAGS)

libraries:
	@Scripts/require.sh $(libraries)

cairo:
	@Scripts/require.sh $(libraries) libcairo2

bench: cairo
	swift build -c release --product stroke
	swift build -c release --product StrokeBench
	.build/release/StrokeBench $(ink)

compare: cairo
	Scripts/compare.sh $(ink)

fuzz: cairo
	Scripts/fuzz.sh $(FUZZ_SECONDS) $(ink)

spark: build
	@command -v java >/dev/null || Scripts/require.sh default-jre-headless
	@Scripts/venv.sh Examples/Python/requirements.txt
	rm -rf out/spark
	PATH="$(CURDIR)/.build/venv/bin:$(CURDIR)/.build/debug:$$PATH" SPARK_LOCAL_IP=127.0.0.1 \
		spark-submit --master 'local[*]' --conf spark.ui.enabled=false --conf spark.log.level=WARN \
		Examples/Python/spark_job.py $(or $(ink),Examples/Drawings/doodles.stroke.jsonl) out/spark

# A file target, so that `sudo make install` after `make dist` needs no toolchain.
$(stage)/bin/stroke: Package.swift $(shell find Sources -type f)
	@Scripts/require.sh $(libraries)
	swift build -c release --product stroke $(static)
	mkdir -p $(addprefix $(stage)/,$(dir $(installed)))
	strip -o $@ .build/static/release/stroke
	$@ manual >$(stage)/share/man/man1/stroke.1
	$@ completions bash >$(stage)/share/bash-completion/completions/stroke
	$@ completions zsh >$(stage)/share/zsh/site-functions/_stroke
	$@ completions fish >$(stage)/share/fish/vendor_completions.d/stroke.fish

install: $(stage)/bin/stroke
	@set -e; for file in $(installed); do \
		mkdir -p "$(destination)/$${file%/*}"; \
		install -m $$([ $$file = bin/stroke ] && echo 755 || echo 644) $(stage)/$$file "$(destination)/$$file"; \
		echo "$(destination)/$$file"; \
	done

uninstall:
	@for file in $(installed); do rm -fv "$(destination)/$$file"; done

dist: $(stage)/bin/stroke
	rm -rf .build/$(archive)
	cp -R $(stage) .build/$(archive)
	mkdir -p dist .build/$(archive)/share/doc/stroke
	cp -R README.md CHANGELOG.md LICENSE docs Spec Examples .build/$(archive)/share/doc/stroke
	tar -czf dist/$(archive).tar.gz -C .build $(archive)

lint:
	Scripts/lint.sh

api-docs: libraries
	Scripts/api-docs.sh

images: build
	PATH="$(CURDIR)/.build/debug:$$PATH" Scripts/images.sh docs/images
	swift run Gallery docs/images
