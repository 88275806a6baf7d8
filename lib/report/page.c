#include "report/page.h"

#include "base/embed.h"
#include "report/escape.h"

EMBED(page_style, "lib/report/page.css");

void page_begin(struct text *out, const char *title) {
    text_add(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<title>");
    escape_html(out, title);
    text_printf(out, "</title>\n<style>\n%s</style>\n<h1>", page_style);
    escape_html(out, title);
    text_add(out, "</h1>\n");
}

void page_end(struct text *out) {
    text_add(out, "</html>\n");
}
