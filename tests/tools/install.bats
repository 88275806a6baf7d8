load ../common

unset MAKEFLAGS # the make that runs the tests does not share its job slots with ours

# Runs the three main jobs with nothing but the tools under a prefix.
main_jobs() {
    local PATH=$1/bin:/usr/bin:/bin
    [ "$(command -v game-grade)" = "$1/bin/game-grade" ]
    sudoku-gen -n 3 >puzzles
    [ "$(sudoku-solve puzzles | sudoku-check puzzles)" = "3 of 3 right" ]
    game-grade mancala "$1/share/gamebox/players/greedy.lua" -f csv | grep '^greedy,.*,ok,'
    maze-gen -o maze.txt 8x5
    [ "$(maze-check maze.txt | field perfect)" = yes ]
}

install_from_build() {
    (cd "$ROOT" && scripts/package/install "$1" "$BUILD" "$2")
}

@test "install: the installed tree works without the checkout, even when moved" {
    copy_tree
    make -s -C tree BUILD=build install DESTDIR="$PWD/stage" PREFIX=/opt/games
    rm -r tree
    mv stage/opt/games "moved here"
    main_jobs "$PWD/moved here"
    cd "moved here/share"
    grep -qx '.It Pa /opt/games/share/gamebox/players' man/man7/gamebox.7
    ls ../lib/lua/5.4/gamebox.so man/man1/dots-play.1 man/man5/gamebox-record.5 man/man7/gamebox.7 gamebox/luals/gamebox.lua \
        gamebox/rubrics/dots.lua bash-completion/completions/maze-gen zsh/site-functions/_maze-gen
}

@test "install: the installed pages' examples run without a checkout" {
    install_from_build install "$PWD/me & you"
    for page in "me & you"/share/man/{man7/gamebox-lua.7,man1/game-match.1}; do
        "$ROOT/tests/run-examples" "$page"
    done
    run -1 grep -rE 'scripts/(class|cluster|luals|players|rubrics)' "me & you/share/man"
}

@test "install: uninstall takes away just what was put there" {
    mkdir -p prefix/bin
    touch prefix/bin/other
    install_from_build install "$PWD/prefix"
    [ -x prefix/bin/war-play ]
    install_from_build uninstall "$PWD/prefix"
    [ "$(find prefix -type f)" = prefix/bin/other ]
}

@test "install: a tilde that the shell left in the prefix is the home folder" {
    # shellcheck disable=SC2088 # as zsh and sh pass it to make
    HOME="$PWD/me & you" install_from_build install '~/.local'
    [ -x "me & you/.local/bin/war-play" ]
}

@test "install: the Debian package names its libraries, and its files work" {
    need_program dpkg-shlibdeps
    ln -s "$BUILD"/{bin,lib,libexec,share} .
    (cd "$ROOT" && scripts/package/deb "$OLDPWD" 1.0)
    dpkg-deb --field gamebox_1.0_*.deb Depends | grep 'libarchive.*libcairo.*liblua5.4.*libncursesw.*libseccomp'
    dpkg-deb --extract gamebox_1.0_*.deb root
    dpkg-deb --info gamebox_1.0_*.deb md5sums | (cd root && md5sum --check --quiet)
    main_jobs "$PWD/root/usr"
    zgrep -qx '.It Pa /usr/share/gamebox/players' root/usr/share/man/man7/gamebox.7.gz
}

@test "install: the source archive holds all that the build reads" {
    tar -xzf "$BUILD/share/gamebox/source.tar.gz"
    make -n -C gamebox-* BUILD=build install >/dev/null
    for part in Makefile cmd lib man scripts; do diff -r "$ROOT/$part" gamebox-*/"$part"; done
}

# A Debian that lacks the packages named, and a user who is not root. Each sudo goes in ./asked.
# shellcheck disable=SC2016 # the fakes expand their own arguments
pretend_debian() {
    mkdir fake
    printf '%s\n' "$@" >absent
    fake() { printf '#!/bin/sh\n%s\n' "$2" >"fake/$1" && chmod +x "fake/$1"; }
    fake id 'echo 1000'
    fake apt-get 'exit 1'
    fake sudo 'echo "$*" >>asked; [ ! -e refused ]'
    fake dpkg-query 'grep -qxF "$4" absent || echo install ok installed'
    fake apt-cache '[ "$2" = grhino ] || echo Candidate: 1.0'
    PATH=$PWD/fake:$PATH
}

@test "setup: installs just what is missing and on offer" {
    pretend_debian bats zsh grhino
    "$ROOT/scripts/setup"
    [ ! -e asked ]
    "$ROOT/scripts/setup" test
    [ "$(sed 's/.* -y //' asked)" = $'update\ninstall --no-install-recommends bats zsh' ]
}

@test "setup: a user who may not install is told what to ask for, and stopped only by what is needed" {
    pretend_debian make zsh
    touch refused
    run -1 "$ROOT/scripts/setup" test
    [[ $output == *"as root, run: apt-get install make zsh" ]]
    echo zsh >absent
    run -0 "$ROOT/scripts/setup" test
}

@test "setup: on macOS, Homebrew installs just what is missing" {
    pretend_debian
    fake uname 'echo Darwin'
    # shellcheck disable=SC2016 # the fake expands its own arguments
    fake brew '[ "$1" != --prefix ] || exec pwd; echo "$*" >>asked; shift; cd opt && touch "$@"'
    mkdir -p opt/{pkgconf,libarchive,jansson,libyaml,utf8proc,cairo,pango,gdk-pixbuf,ncurses}
    "$ROOT/scripts/setup"
    "$ROOT/scripts/setup"
    [ "$(<asked)" = 'install lua@5.4 libcsv' ]
    "$ROOT/scripts/setup" test
    [[ $(tail -n 1 asked) == 'install bats-core '* ]]
}

@test "setup: a Bats that is too old is replaced from npm, and the tests run on that one" {
    pretend_debian
    mkdir -p tree/scripts tree/tests
    cp "$ROOT/scripts/setup" tree/scripts
    cp "$ROOT/tests/run" tree/tests
    printf '#!/bin/sh\necho Bats 1.2.1\n' >fake/bats
    cat >fake/npm <<'END'
#!/bin/sh
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2/node_modules/bats/bin"
printf '#!/bin/sh\necho ok 1 Bats 1.11.1\n' >"$2/node_modules/bats/bin/bats"
chmod +x "$2/node_modules/bats/bin/bats"
END
    chmod +x fake/bats fake/npm
    run -0 tree/scripts/setup test
    [[ $output == 'Bats 1.2.1 is too old'* ]]
    run -0 tree/scripts/setup test
    [ -z "$output" ]
    [ "$(tree/tests/run)" = $'ok 1 Bats 1.11.1\n1 passed, 0 failed, 0 skipped' ]
}

@test "build: the sandbox is position-independent, whatever the compiler's default" {
    copy_tree
    make -s -C tree BUILD=build CC="${CC:-cc} -fno-pie -no-pie" build/libexec/gamebox-sandbox
    readelf -h tree/build/libexec/gamebox-sandbox | grep -q 'Type: *DYN'
}
