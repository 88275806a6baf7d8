#include "report/page.h"

#include <stdarg.h>

#include "base/embed.h"
#include "base/memory.h"
#include "report/escape.h"

EMBED(page_style, "lib/report/page.css");
EMBED(sort_script, "lib/report/sort.js");
EMBED(replay_script, "lib/report/replay.js");

enum { PHONE_CELLS_MAX = 8 }; /* in one line of a grid */

void page_begin(struct text *out, const char *title) {
    text_add(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    page_add(out, "<title>%</title>\n", title);
    text_printf(out, "<style>\n%s</style>\n", page_style);
    page_add(out, "<h1>%</h1>\n", title);
}

void page_end(struct text *out) {
    text_printf(out, "<script>\n%s%s</script>\n</html>\n", sort_script, replay_script);
}

void page_add(struct text *out, const char *format, ...) {
    va_list strings;
    va_start(strings, format);
    for (; *format; format++) {
        if (*format == '%')
            escape_html(out, va_arg(strings, const char *));
        else
            text_add_char(out, *format);
    }
    va_end(strings);
}

void page_begin_grid(struct text *out, size_t cells) {
    text_printf(out, "<div class=\"table grid\" style=\"--across: %zu\"><table>\n<thead><tr>",
                MAX(MIN(cells, PHONE_CELLS_MAX), 1));
}

void page_add_heat(struct text *out, double share) {
    const double lean = 2 * MAX(0, MIN(share, 1)) - 1;
    text_printf(out, " style=\"background: rgba(var(--%s), %.2f)\"", lean < 0 ? "low" : "high",
                0.4 * MAX(lean, -lean));
}
