#include "grade/output/page_parts.h"

#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "report/page.h"

EMBED(grade_style, "lib/grade/output/pages.css");

/* Students' text is escaped, so it cannot imitate these. */
#define SIGNATURE "<p class=\"quiet\"><small>Graded by Gamebox "
#define FOOTER "<footer data-file="

void grade_page_begin(struct text *out, const json_t *header, const char *title) {
    page_begin(out, title);
    text_printf(out, "<style>\n%s</style>\n", grade_style);
    if (*result_string(header, "only"))
        page_add(out,
                 "<p class=\"card fault\">Only the test &lsquo;%&rsquo; was run, so this is not "
                 "the whole grade.</p>\n",
                 result_string(header, "only"));
}

void grade_page_end(struct text *out, const json_t *header, const char *file_name) {
    page_add(out, FOOTER "\"%\">" SIGNATURE "% with % and seed %.</small></p></footer>\n",
             file_name, result_string(header, "release"), result_string(header, "lua"),
             result_string(header, "seed"));
    page_end(out);
}

bool grade_page_is_ours(const char *page, const char *file_name) {
    if (!strstr(page, FOOTER)) /* release 1.0.0 did not write the name */
        return strstr(page, SIGNATURE);
    struct text footer = {0};
    page_add(&footer, FOOTER "\"%\">" SIGNATURE, file_name);
    const bool is_ours = strstr(page, footer.bytes);
    text_free(&footer);
    return is_ours;
}

void grade_page_add_bar(struct text *out, double score, double max) {
    const double fraction = max > 0 ? MAX(0, MIN(score / max, 1)) : 0;
    text_printf(out, "<span class=\"bar\"><span style=\"width: %.1f%%\"></span></span>",
                100 * fraction);
}

void grade_page_add_status(struct text *out, const char *status) {
    page_add(out, "<span class=\"status\" data-status=\"%\">%</span>", status, status);
}

void grade_page_add_margin(struct text *out, const json_t *result) {
    const double margin = result_number(result, "margin");
    if (margin >= PAGE_MARGIN_SHOWN_MIN)
        text_printf(out, " <small class=\"quiet\">&plusmn;%.1f</small>", margin);
}
