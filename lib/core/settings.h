/* A game's rule variants. Each setting is an option of the game's tools, a word in a record's
 * `rules` field, and a key in a rubric's `rules` table. */
#pragma once

#include "base/text.h"

enum { SETTINGS_MAX = 10 };

enum setting_kind {
    SETTING_NUMBER,
    SETTING_CHOICE, /* the value is an index into `choices` */
    SETTING_SIZE,   /* COLUMNSxROWS, each from min to max, packed by SIZE_SETTING */
};

#define SIZE_SETTING(columns, rows) ((columns) << 16 | (rows))
#define SETTING_COLUMNS(value) ((value) >> 16)
#define SETTING_ROWS(value) ((value) % 65536)

struct setting {
    char letter; /* of its option; 0 for none */
    const char *name, *help;
    enum setting_kind kind;
    int32_t default_value, min, max;
    bool shapes_board; /* it determines the opening, so it cannot apply to a position from a file */
    const char *const *choices; /* if a size has these, it must be one of them, such as "8" */
};

/* A value for each of the game's settings, in their order. */
struct rules {
    int32_t value[SETTINGS_MAX];
};

struct rules rules_default(const struct setting *settings);

bool setting_parse(const struct setting *setting, const char *text, int32_t *value,
                   struct error *error);
void setting_write(const struct setting *setting, int32_t value, struct text *out);

/* Rules as NAME=VALUE words. Reading changes only the named settings; writing omits defaults. */
bool rules_read(const struct setting *settings, const char *text, struct rules *rules,
                struct error *error);
void rules_write(const struct setting *settings, const struct rules *rules, struct text *out);
