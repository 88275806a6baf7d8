#include "match/ratings_page.h"

#include <inttypes.h>

#include "report/page.h"

static void add_cell(struct text *out, const struct tally *tally, int rank) {
    const double games = (double)tally_games(tally);
    text_printf(out, "<td class=\"cell\" data-label=\"vs %d\"", rank);
    if (games == 0) {
        text_add(out, " data-sort=\"\">&middot;</td>");
        return;
    }
    page_add_heat(out, tally_points(tally) / games);
    text_printf(out, " data-sort=\"%.4f\">%" PRIu64 "-%" PRIu64 "-%" PRIu64 "</td>",
                tally_points(tally) / games, tally->wins, tally->draws, tally->losses);
}

static void add_crosstable(struct text *out, const struct rating *ratings, int count) {
    text_add(out, "<h2>Crosstable</h2>\n<p class=\"quiet\">Each player's wins, draws and losses "
                  "against the player of each rank.</p>\n");
    page_begin_grid(out, count);
    text_add(out, "<th>player</th>");
    for (int i = 0; i < count; i++)
        text_printf(out, "<th class=\"cell\">vs %d</th>", i + 1);
    text_add(out, "</tr>\n<tbody>\n");
    for (int rank = 0; rank < count; rank++) {
        const struct crosstable_row *row = ratings[rank].row;
        text_printf(out, "<tr><td class=\"name\">%d. ", rank + 1);
        page_add(out, "%</td>", row->name);
        for (int i = 0; i < count; i++)
            add_cell(out, &row->against[ratings[i].index].tally, i + 1);
        text_add(out, "</tr>\n");
    }
    text_add(out, "</table></div>\n");
}

void ratings_page_write(const struct rating *ratings, int count, FILE *out) {
    struct text page = {0};
    page_begin(&page, "Ratings");
    text_write(&page, out);
    ratings_write(ratings, count, TABLE_HTML, out);
    text_truncate(&page, 0);
    add_crosstable(&page, ratings, count);
    page_end(&page);
    text_write(&page, out);
    text_free(&page);
}
