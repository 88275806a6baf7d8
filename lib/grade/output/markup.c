#include "grade/output/markup.h"

#include <stdarg.h>

#include "base/embed.h"
#include "base/memory.h"
#include "report/escape.h"
#include "report/page.h"

EMBED(grade_style, "lib/grade/output/pages.css");

void markup_begin(struct text *out, const char *title) {
    page_begin(out, title);
    text_printf(out, "<style>\n%s</style>\n", grade_style);
}

void markup(struct text *out, const char *pattern, ...) {
    va_list strings;
    va_start(strings, pattern);
    for (; *pattern; pattern++) {
        if (*pattern == '%')
            escape_html(out, va_arg(strings, const char *));
        else
            text_add_char(out, *pattern);
    }
    va_end(strings);
}

void markup_bar(struct text *out, double score, double most) {
    const double share = most > 0 ? MAX(0, MIN(score / most, 1)) : 0;
    text_printf(out, "<span class=\"bar\"><span style=\"width: %.1f%%\"></span></span>",
                100 * share);
}

void markup_status(struct text *out, const char *status) {
    markup(out, "<span class=\"status\" data-status=\"%\">%</span>", status, status);
}
