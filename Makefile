# make          builds the tools into build/bin/
# make test     runs the tests            make lint    runs the linters
# make bench    runs the benchmarks       make format  lays out the C source
# make install  or uninstall, under PREFIX and DESTDIR
# make dist     packs the source          make deb     packs a Debian package
# make sanitize runs the tests under the sanitizers, built by clang with no vector code
# make fuzz     fuzzes each parser for FUZZ_RUNS inputs
# make weights  trains the Reversi evaluations anew
# make check-macos  compiles and links everything for macOS, with the zig on PATH or in ZIG
VERSION := 1.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
FUZZ_RUNS ?= 3000

PACKAGES := lua5.4 libarchive jansson yaml-0.1 libutf8proc pangocairo gdk-pixbuf-2.0 ncursesw

# All that differs between systems. The rest must suit GNU make 3.81 and BSD's tools, as on macOS.
SYSTEM := $(shell uname -s)
ifeq ($(SYSTEM),Darwin)
HOMEBREW := $(shell brew --prefix)
KEGS := $(HOMEBREW)/opt
PKG_CONFIG := pkg-config $(patsubst %,--with-path=$(KEGS)/%/lib/pkgconfig,lua@5.4 libarchive ncurses)
SYSTEM_INCLUDES := -I$(HOMEBREW)/include
SYSTEM_LIBRARIES := -L$(HOMEBREW)/lib -liconv
DROP_UNUSED := -Wl,-dead_strip -Wl,-dead_strip_dylibs
MODULE_FLAGS := -undefined dynamic_lookup
# The sandbox overrides functions of the C library for Lua, which a Mach-O library would not see.
STATIC_LUA := $(KEGS)/lua@5.4/lib/liblua.a
TAR_FLAGS := --uid 0 --gid 0 --no-xattrs -s ',^,gamebox-$(VERSION)/,'
else
PACKAGES += libseccomp
PKG_CONFIG := pkg-config
DROP_UNUSED := -Wl,--gc-sections -Wl,--as-needed
PROGRAM_FLAGS := -pie
TAR_FLAGS := --owner 0 --group 0 --transform 's,^,gamebox-$(VERSION)/,'
endif

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
            -Wno-format-nonliteral -Wno-missing-field-initializers
# Libraries' headers count as system headers, so that warnings are about our code alone.
INCLUDES := $(filter -I%,$(shell $(PKG_CONFIG) --cflags $(PACKAGES))) $(SYSTEM_INCLUDES)
SOURCE_FLAGS := -std=c11 -D_GNU_SOURCE -DGAMEBOX_VERSION='"$(VERSION)"' -Ilib -I. $(WARNINGS) \
                $(patsubst -I%,-isystem %,$(INCLUDES))
# No fused multiply-add: a seed must give the same bytes on every processor.
# Position-independent for the Lua module, and so that the C heap stays clear of the sandbox's fixed
# low addresses.
COMPILE = $(CC) $(SOURCE_FLAGS) -ffp-contract=off -ffunction-sections -fdata-sections -pthread \
          -fPIC -fvisibility=hidden $(CPPFLAGS) $(CFLAGS)
# Each tool keeps only the code and the libraries that it uses, so that it starts quickly.
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread $(DROP_UNUSED)
LIBRARIES := $(shell $(PKG_CONFIG) --libs $(PACKAGES)) $(SYSTEM_LIBRARIES) -lcsv -lm
CMOCKA := -lcmocka

# The template game's tool is built for the tests, but not installed.
EXAMPLE_SOURCE := cmd/example/example-play.c
LIBRARY_SOURCES := $(filter-out $(EXAMPLE_SOURCE),$(sort $(shell find lib cmd -mindepth 2 -name '*.c')))
HELPER_SOURCES := $(wildcard cmd/gamebox-*.c)
TOOL_SOURCES := $(filter-out $(HELPER_SOURCES),$(wildcard cmd/*.c))
TEST_SOURCES := $(wildcard tests/unit/*.c)
SCRIPT_SOURCES := $(wildcard scripts/*/*.c)
SOURCES := $(LIBRARY_SOURCES) $(HELPER_SOURCES) $(TOOL_SOURCES) $(TEST_SOURCES) $(SCRIPT_SOURCES) \
           $(EXAMPLE_SOURCE) tests/fuzz/readers.c

ARCHIVE := $(BUILD)/libgamebox.a
TOOLS := $(TOOL_SOURCES:cmd/%.c=$(BUILD)/bin/%)
HELPERS := $(HELPER_SOURCES:cmd/%.c=$(BUILD)/libexec/%)
MODULE := $(BUILD)/lib/lua/5.4/gamebox.so
UNIT_TESTS := $(TEST_SOURCES:%.c=$(BUILD)/%)
TRAINER := $(BUILD)/scripts/train/reversi
SCRIPT_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(filter-out scripts/train/%,$(SCRIPT_SOURCES))) $(TRAINER)

# The tools carry their own source, for the autograders that game-grade --starter writes.
SOURCE_ARCHIVE := $(BUILD)/share/gamebox/source.tar.gz
DISTRIBUTED := Makefile README.md $(wildcard .clang-* .luacheckrc .shellcheckrc .ci/run) \
               $(shell find cmd lib man scripts tests -type f)

.PHONY: all test-programs test sanitize fuzz bench lint check-macos format install uninstall dist deb \
        weights clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(TOOLS) $(HELPERS) $(MODULE) $(SOURCE_ARCHIVE)

# A file named in EMBED (lib/base/embed.h) is a dependency too.
$(BUILD)/objects/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@
	@sed -n 's|^EMBED(.*"\(.*\)".*|$@: \1|p' $< >>$(@:.o=.d)

$(ARCHIVE): $(LIBRARY_SOURCES:%.c=$(BUILD)/objects/%.o)
	@rm -f $@
	@$(AR) qcs $@ $^

define link
@mkdir -p $(@D)
@$(LINK) $(PROGRAM_FLAGS) $^ $(LIBRARIES) $(1) -o $@
endef

$(BUILD)/bin/%: $(BUILD)/objects/cmd/%.o $(ARCHIVE)
	$(call link)

$(BUILD)/libexec/%: $(BUILD)/objects/cmd/%.o $(ARCHIVE) $(STATIC_LUA)
	$(call link)

# The interpreter that loads the module supplies Lua itself.
$(MODULE): $(BUILD)/objects/lib/players/module/gamebox.o $(ARCHIVE)
	@mkdir -p $(@D)
	@$(LINK) -shared $(MODULE_FLAGS) $^ $(filter-out -llua%,$(LIBRARIES)) -o $@

$(BUILD)/example/%: $(BUILD)/objects/cmd/example/%.o $(ARCHIVE)
	$(call link)

$(BUILD)/scripts/%: $(BUILD)/objects/scripts/%.o $(ARCHIVE)
	$(call link)

$(TRAINER): $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard scripts/train/*.c)) $(ARCHIVE)
	$(call link)

$(BUILD)/tests/%: $(BUILD)/objects/tests/%.o $(ARCHIVE)
	$(call link,$(CMOCKA))

test-programs: all $(UNIT_TESTS) $(SCRIPT_PROGRAMS) $(BUILD)/example/example-play

test: test-programs
	GAMEBOX_BUILD=$(abspath $(BUILD)) tests/run $(TESTS)

SANITIZED_LEVEL ?= -O1
SANITIZED := CC=clang CFLAGS='$(SANITIZED_LEVEL) -g -Werror -fsanitize=address,undefined -fno-sanitize-recover=all'

sanitize:
	$(MAKE) test BUILD=$(BUILD)/address $(SANITIZED) CPPFLAGS=-DHAVE_AVX2=0
	$(MAKE) test BUILD=$(BUILD)/thread CC=clang CFLAGS='-O1 -g -Werror -fsanitize=thread' \
		TESTS=tests/tools/threads.bats

# The fuzzer lies beside the sandbox's folder, as a tool does, since rubrics run scripts.
$(BUILD)/fuzz/readers: $(BUILD)/objects/tests/fuzz/readers.o $(ARCHIVE)
	$(call link,-fsanitize=fuzzer)

fuzz: all
	$(MAKE) $(BUILD)/fuzzed/fuzz/readers BUILD=$(BUILD)/fuzzed $(SANITIZED) \
		CPPFLAGS=-fsanitize=fuzzer-no-link
	ln -sfn ../libexec $(BUILD)/fuzzed/libexec
	tests/fuzz/run $(abspath $(BUILD)) $(FUZZ_RUNS) $(FUZZ_READERS)

bench: all $(SCRIPT_PROGRAMS)
	for benchmark in scripts/bench/*.sh; do GAMEBOX_BUILD=$(abspath $(BUILD)) $$benchmark || exit; done

lint:
	SOURCE_FLAGS='$(subst ',,$(SOURCE_FLAGS)) -Itests' scripts/lint $(FILES)

check-macos:
	scripts/check-macos $(BUILD)/macos $(PACKAGES)

format:
	clang-format -i $(or $(FILES),$(SOURCES) $(shell find lib cmd tests scripts -name '*.h' -o -name '*.inc'))

$(SOURCE_ARCHIVE): $(DISTRIBUTED)
	@mkdir -p $(@D)
	@tar -czf $@ $(TAR_FLAGS) $(sort $^)

dist: $(SOURCE_ARCHIVE)
	cp $< $(BUILD)/gamebox-$(VERSION).tar.gz

install: all

install uninstall:
	scripts/package/install $@ $(BUILD) '$(DESTDIR)$(PREFIX)'

deb: all
	scripts/package/deb $(BUILD) $(VERSION)

weights: $(TRAINER)
	$< -o lib/games/reversi/search/weights.bin
	$< --network -o lib/games/reversi/search/network.bin

clean:
	rm -rf $(BUILD)

-include $(SOURCES:%.c=$(BUILD)/objects/%.d)
