# Spearman's rank correlation of two columns of Sudoku ratings. Ties share their mean rank.
{
    gsub(/>/, "")
    for (column = 1; column <= 2; column++) {
        tenths[NR, column] = int($column * 10 + 0.5)
        count[column, tenths[NR, column]]++
    }
}
END {
    for (column = 1; column <= 2; column++) {
        below = 0
        for (value = 0; value < 120; value++) {
            rank[column, value] = below + count[column, value] / 2 - NR / 2
            below += count[column, value]
        }
    }
    for (row = 1; row <= NR; row++) {
        a = rank[1, tenths[row, 1]]
        b = rank[2, tenths[row, 2]]
        product += a * b
        first += a * a
        second += b * b
    }
    printf "%.4f\n", product / sqrt(first * second)
}
