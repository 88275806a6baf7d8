# shellcheck shell=bash
# Shared by the tests of the maze tools.

# Writes a maze whose rows are separated by "/".
rows() {
    printf '%s\n' "$1" | tr / '\n'
}

example() {
    rows '#######/S   # #/### # #/#     E/#######'
}

# is_perfect COLUMNS ROWS LEVELS: checks the block format on stdin with no help from Gamebox. It must
# have that size and a closed outer wall, and be a tree: in one piece, with a step fewer than tiles.
is_perfect() {
    awk -v columns="$1" -v rows="$2" -v levels="$3" '
        function root(tile) { while (tile in parent) tile = parent[tile]; return tile }
        function join(a, b) {
            if (!(b in open)) return
            if (root(a) == root(b)) bad = 1; else parent[root(a)] = root(b)
            steps++
        }
        $0 == "=" { bad += y != 2 * rows + 1; z++; y = 0; next }
        {
            bad += length($0) != 2 * columns + 1
            for (x = 0; x < length($0); x++) {
                c = substr($0, x + 1, 1)
                outer = x == 0 || x == 2 * columns || y == 0 || y == 2 * rows
                if (c == "#") { bad += x % 2 && y % 2; continue }
                bad += (x % 2 + y % 2 == 0) || outer != (c == "S" || c == "E")
                tile = x SUBSEP y + 0 SUBSEP z + 0
                open[tile] = c; count[c]++; tiles++
                join(tile, x - 1 SUBSEP y + 0 SUBSEP z + 0)
                join(tile, x SUBSEP y - 1 SUBSEP z + 0)
                if (c ~ /[DX]/) {
                    bad += open[x, y + 0, z - 1] !~ /[UX]/
                    join(tile, x SUBSEP y + 0 SUBSEP z - 1)
                }
            }
            y++
        }
        END {
            exit bad || y != 2 * rows + 1 || z + 1 != levels || steps != tiles - 1 ||
                count["S"] != 1 || count["E"] != 1 || count["U"] != count["D"]
        }'
}
