# make example         install any missing packages, build, and run two of the examples
# make test            install any missing packages, and run every test
# make test-aarch64    the same for the test programs, cross-built and run under qemu-user;
#                      PROGRAMS=load/ runs those whose title contains load/
# make bench           run the benchmarks; BENCH="--help" lists the options;
#                      bench-arc and bench-programs time whole programs, without and with Foundation,
#                      and bench-scaling wide and deep jobs
# make bench-calls RIVAL=FOLDER  compare the other exported calls with the libobjc2 in that folder
# make bench-dispatch RIVAL=FOLDER  compare dispatch with the libdispatch that is installed there
# make conformance     compare oxobjc with Debian's runtime on Base's and GCC's own tests;
#                      CONFORMANCE="--help" lists the options
# make                 stage an installed tree in target/stage
# make PROFILE=dev     the same in target/stage-dev: quicker to build, with the debug checks on;
#                      it leaves out the static library, which `make PROFILE=dev static` adds,
#                      and the SDK, which `make PROFILE=dev sdk` adds
# make SDK=Foundation  leave AppKit out of the SDK, for any goal; SDK=none leaves out both.
#                      GNUstep is built once, into SDK_CACHE
# make install         copy the staged tree to $(DESTDIR)$(PREFIX); `make uninstall` removes it
# make deb             pack it into Debian packages, in target

PREFIX ?= /usr/local
PROFILE ?= release
CARGO ?= cargo
# The crates that make up what a Mac calls libSystem. Each is a shared library.
SYSTEM := oxobjc-darwin oxobjc-dispatch
CRATES := oxobjc oxobjc-runtime
NM ?= nm
OBJCOPY ?= objcopy
CONFORMANCE_CACHE ?= target/conformance
SDK ?= AppKit
SDK_CACHE ?= target/sdk

BUILT := target/$(patsubst dev,debug,$(PROFILE))
STAGE := target/$(patsubst stage-release,stage,stage-$(PROFILE))
TOOL := $(BUILT)/oxobjc

# The libraries are cross-built, and staged beside this machine's tool.
ifdef AARCH64
BUILT := $(BUILT:target/%=target/aarch64-unknown-linux-gnu/%)
STAGE := $(STAGE)-aarch64
CC := aarch64-linux-gnu-gcc
AR := aarch64-linux-gnu-ar
LD := aarch64-linux-gnu-ld
NM := aarch64-linux-gnu-nm
OBJCOPY := aarch64-linux-gnu-objcopy
endif

LIB := $(STAGE)/lib/oxobjc
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

SOURCES := Cargo.toml Cargo.lock $(shell find crates/ -name tests -prune -o -type f -print)
HEADERS := $(wildcard include/*.h include/*/*.h include/*/*/*.h include/*/module.modulemap)
PKGCONFIG := $(patsubst packaging/%.in,lib/pkgconfig/%,$(wildcard packaging/*.pc.in))
ALIASES := $(LIB)/liboxobjc-gcc.so.0 $(LIB)/liboxobjc-gnustep.so.0
START := crates/oxobjc-runtime/start
IVARS := $(LIB)/ivar-table.s $(LIB)/liboxobjc-ivars.a $(STAGE)/include/oxobjc/objc/base-ivars.h
RUNTIME := $(addprefix $(LIB)/,liboxobjc.so.0 libobjc.so.4 libobjc.so.4.6 libobjc.so oxobjc-start.o gcc.specs) \
	$(LIB)/liboxobjc-trace.so $(LIB)/libSystem.so $(LIB)/libdispatch.a \
	$(SYSTEM:%=$(LIB)/lib%.so.0) $(ALIASES) $(IVARS) $(LIB)/pkgconfig/libobjc.pc \
	$(HEADERS:include/%=$(STAGE)/include/oxobjc/%) $(addprefix $(STAGE)/,$(PKGCONFIG))
# What `oxobjc sdk install` builds from.
SDK_INPUTS := $(LIB)/recipe $(LIB)/overlay $(LIB)/packages.txt
STATIC := $(LIB)/liboxobjc.a $(LIB)/libobjc.a
MANUAL := $(STAGE)/share/man/man1/oxobjc.1
COMPLETIONS := bash-completion/completions/oxobjc.bash fish/vendor_completions.d/oxobjc.fish \
	zsh/site-functions/_oxobjc

.PHONY: all shared static sdk example test test-aarch64 bench bench-arc bench-calls bench-programs bench-dispatch bench-scaling conformance install uninstall deb clean
.DELETE_ON_ERROR:

all: shared $(if $(filter dev,$(PROFILE)),,static sdk)

static: shared $(STATIC)

shared: $(STAGE)/bin/oxobjc $(MANUAL) $(RUNTIME) $(SDK_INPUTS)

sdk: shared
ifneq ($(SDK),none)
	@test -d $(LIB)/sdk/$(SDK) || \
		packaging/install-packages example foundation $(if $(filter AppKit,$(SDK)),appkit)
	@$(STAGE)/bin/oxobjc sdk install --cache "$(SDK_CACHE)" $(SDK)
endif

example:
	@packaging/install-packages example
	@$(MAKE) --no-print-directory SDK=Foundation sdk
	$(STAGE)/bin/oxobjc run examples/lifecycle.m
	$(STAGE)/bin/oxobjc run examples/orders.m

test:
	@packaging/install-packages example test
	@$(MAKE) --no-print-directory PROFILE=dev static sdk
	python3 -m unittest discover --start-directory bench
	$(CARGO) test --workspace --no-fail-fast

test-aarch64:
	@packaging/install-packages example aarch64
	@$(MAKE) --no-print-directory PROFILE=dev AARCH64=1 static
	OXOBJC_STAGE=target/stage-dev-aarch64 OXOBJC_EMULATE_AARCH64=1 \
		$(CARGO) test -p oxobjc-tests --no-fail-fast --test programs --test layouts -- $(PROGRAMS)

bench:
	@packaging/install-packages example bench
	@$(MAKE) --no-print-directory shared
	bench/run.py --oxobjc $(LIB) $(BENCH)

bench-arc:
	@packaging/install-packages example bench
	@$(MAKE) --no-print-directory shared
	bench/arc.py --oxobjc $(LIB) $(BENCH)

bench-programs:
	@packaging/install-packages example bench-programs
	@$(MAKE) --no-print-directory $(if $(filter --arc,$(BENCH)),SDK=Foundation sdk,shared)
	bench/programs.py --oxobjc $(LIB) $(BENCH)

bench-calls:
	@packaging/install-packages example bench
	@$(MAKE) --no-print-directory shared
	bench/calls.py --oxobjc $(LIB) --rival libobjc2="$(RIVAL)" $(BENCH)

bench-dispatch:
	@packaging/install-packages example bench
	@$(MAKE) --no-print-directory shared
	bench/dispatch.py --oxobjc $(LIB) "$(RIVAL)" $(BENCH)

bench-scaling:
	@packaging/install-packages example bench
	@$(MAKE) --no-print-directory SDK=Foundation sdk
	bench/scaling.py --tool $(STAGE)/bin/oxobjc $(BENCH)

conformance:
	@packaging/install-packages example conformance
	@$(MAKE) --no-print-directory sdk
	python3 -m conformance --runtime $(LIB) --archives "$(SDK_CACHE)" --cache $(CONFORMANCE_CACHE) $(CONFORMANCE)

# The staged tree is relocatable, so installing is copying. Replacing files, rather than writing
# into them, leaves running programs alone.
install: static sdk
	mkdir -p "$(DESTDIR)$(PREFIX)"
	rm -rf "$(DESTDIR)$(PREFIX)"/lib/oxobjc/overlay "$(DESTDIR)$(PREFIX)"/lib/oxobjc/recipe
	cp -R --remove-destination $(STAGE)/. "$(DESTDIR)$(PREFIX)"

uninstall:
	rm -rf $(foreach path,bin/oxobjc lib/oxobjc include/oxobjc $(PKGCONFIG),"$(DESTDIR)$(PREFIX)/$(path)")
	rm -f $(foreach path,man/man1/oxobjc.1 man/man1/oxobjc-*.1 $(COMPLETIONS),"$(DESTDIR)$(PREFIX)"/share/$(path))

deb:
	@packaging/install-packages example deb
	@$(MAKE) --no-print-directory static sdk
	packaging/build-deb $(STAGE) $(VERSION) target

# What the tool carries when `cargo install` builds it; crates/oxobjc/build.rs asks for this.
$(BUILT)/bundle.tar: $(RUNTIME) $(STATIC) $(SDK_INPUTS)
	tar -cf $@ -C $(STAGE) include lib

clean:
	rm -rf target

# Cargo runs only when a source has changed, so `make && sudo make install` needs none for root.
$(BUILT)/built.stamp: $(SOURCES)
ifdef AARCH64
	$(CARGO) build --profile $(PROFILE) --target-dir target --no-default-features -p oxobjc
	packaging/cargo-aarch64 build --profile $(PROFILE) --target-dir target -p oxobjc-runtime $(SYSTEM:%=-p %)
else
	$(CARGO) build --profile $(PROFILE) --target-dir target --no-default-features $(CRATES:%=-p %) $(SYSTEM:%=-p %)
endif
	@touch $@

$(STAGE)/bin/oxobjc: $(BUILT)/built.stamp
	@install -D $(TOOL) $@

$(MANUAL): $(STAGE)/bin/oxobjc
	@$< generate $(STAGE)/share

$(LIB)/liboxobjc.so.0: $(BUILT)/built.stamp
	@install -D -m 644 $(BUILT)/liboxobjc_runtime.so $@

$(SYSTEM:%=$(LIB)/lib%.so.0): $(LIB)/liboxobjc-%.so.0: $(BUILT)/built.stamp
	@install -D -m 644 $(BUILT)/liboxobjc_$*.so $@

$(LIB)/libobjc.so.4 $(LIB)/libobjc.so.4.6: | $(LIB)/liboxobjc.so.0
	@ln -sf liboxobjc.so.0 $@

# crates/oxobjc-runtime/build.rs says what these are for. Every launch maps them, so they are as
# bare as can be.
$(LIB)/liboxobjc-gcc.so.0: SONAME := libobjc.so.4
$(LIB)/liboxobjc-gnustep.so.0: SONAME := libobjc.so.4.6
$(ALIASES): | $(LIB)/liboxobjc.so.0
	@$(LD) -shared -s -soname $(SONAME) -z noexecstack -z noseparate-code -z norelro \
		--hash-style=gnu $(LIB)/liboxobjc.so.0 -o $@
	@chmod 644 $@

$(LIB)/libobjc.so $(LIB)/libobjc.a $(LIB)/libSystem.so $(LIB)/libdispatch.a: $(LIB)/%: packaging/%.ld
	@install -D -m 644 $< $@

$(LIB)/gcc.specs: packaging/gcc.specs packaging/gcc-x86-64.specs
	@mkdir -p $(BUILT)
	@install -D -m 644 $< $@
	@if $(CC) -specs=$(word 2,$^) -c -x assembler /dev/null -o $(BUILT)/probe.o 2> /dev/null; then \
		cat $(word 2,$^) >> $@; fi

$(LIB)/pkgconfig/libobjc.pc: packaging/libobjc.pc
	@install -D -m 644 $< $@

$(LIB)/oxobjc-start.o: $(START)/start.S $(START)/constructor.h
	@mkdir -p $(@D)
	@$(CC) -c $< -o $@

$(LIB)/liboxobjc-trace.so: $(START)/trace-hook.S $(START)/constructor.h
	@mkdir -p $(@D)
	@$(CC) -shared -nostdlib -s $< -o $@
	@chmod 644 $@

$(LIB)/ivar-table.s: $(START)/ivar-table.S $(START)/constructor.h
	@mkdir -p $(@D)
	@$(CC) -E -P $< -o $@

# Prints a line in the format $(1) for each class and ivar.
each-ivar = awk '!/^\#/ { for (i = 2; i <= NF; i++) printf "$(1)\n", $$1, $$i }' packaging/base-ivars.txt

$(LIB)/liboxobjc-ivars.a: $(LIB)/ivar-table.s packaging/base-ivars.txt
	@mkdir -p $(BUILT)
	@$(call each-ivar,ivar %s.%s 0) | cat $< - | $(CC) -c -x assembler - -o $(BUILT)/base-ivars.o
	@rm -f $@ && $(AR) rcs $@ $(BUILT)/base-ivars.o

base-ivar-format := OXOBJC_IVAR(%s, %s)
$(STAGE)/include/oxobjc/objc/base-ivars.h: packaging/base-ivars.h.in packaging/base-ivars.txt
	@mkdir -p $(@D)
	@$(call each-ivar,$(base-ivar-format)) | sed -e '/@IVARS@/{r /dev/stdin' -e 'd}' $< > $@

# rustc's archive exposes all of std, which clashes with any other Rust library in the program.
# This one is a single object whose only global symbols are the shared library's exports.
$(LIB)/liboxobjc.a: $(LIB)/liboxobjc.so.0
	@$(NM) --dynamic --defined-only --format=just-symbols $< > $(BUILT)/exports.txt
	@sed 's/^/--undefined=/' $(BUILT)/exports.txt > $(BUILT)/roots.txt
	@$(LD) -r --gc-sections --force-group-allocation --strip-debug @$(BUILT)/roots.txt \
		--whole-archive $(BUILT)/liboxobjc_runtime.a -o $(BUILT)/oxobjc.o
	@$(OBJCOPY) --keep-global-symbols=$(BUILT)/exports.txt --strip-unneeded \
		--remove-section=.llvmbc --remove-section=.llvmcmd $(BUILT)/oxobjc.o
	@rm -f $@ && $(AR) rcs $@ $(BUILT)/oxobjc.o

# Folders are among the prerequisites, so that a removed file goes too.
$(LIB)/recipe: $(shell find packaging/sdk/)
$(LIB)/overlay: $(shell find overlay/)
$(LIB)/recipe: FROM := packaging/sdk
$(LIB)/overlay: FROM := overlay
# CMake refuses an include folder that is not there, and git keeps no empty one.
$(LIB)/overlay: EMPTY := include
$(LIB)/recipe $(LIB)/overlay:
	@rm -rf $@ && mkdir -p $@/$(EMPTY) && cp -R $(FROM)/. $@

$(LIB)/packages.txt: packaging/debian-packages.txt
	@install -D -m 644 $< $@

$(STAGE)/include/oxobjc/%: include/%
	@install -D -m 644 $< $@

$(STAGE)/lib/pkgconfig/%: packaging/%.in Cargo.toml
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(VERSION)/' $< > $@
