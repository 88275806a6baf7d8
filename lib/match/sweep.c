#include "match/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "players/lua/script.h"

/* Appends all of a version's name but the value. `key` ends with its equals sign. */
static bool add_prefix(const char *player, const char *key, int key_length, struct text *out,
                       struct error *error) {
    if (script_is_named(player)) {
        const bool has_options = !ends_with(player, ".lua") && !ends_with(player, ".lua.txt");
        text_printf(out, "%s%c%.*s", player, has_options ? ',' : ':', key_length, key);
    } else if (strcmp(player, "minimax") == 0 && starts_with(key, "depth=")) {
        text_add(out, "minimax:");
    } else {
        return fail(error, "the first player must be a Lua script, or minimax with the key depth");
    }
    return true;
}

static bool add_version(struct sweep *sweep, const char *prefix, const char *value, int length,
                        struct error *error) {
    if (length == 0)
        return fail(error, "a value is empty");
    if (sweep->count == SWEEP_VALUES_MAX)
        return fail(error, "there are more values than the limit of %d", SWEEP_VALUES_MAX);
    struct text name = {0};
    text_printf(&name, "%s%.*s", prefix, length, value);
    sweep->players[sweep->count++] = name.bytes;
    return true;
}

static bool add_range(struct sweep *sweep, const char *prefix, const char *range,
                      struct error *error) {
    char *dots, *end = NULL;
    const long first = strtol(range, &dots, 10);
    const long last = dots > range && starts_with(dots, "..") ? strtol(dots + 2, &end, 10) : 0;
    if (!end || end == dots + 2 || *end || first > last || first < INT32_MIN || last > INT32_MAX)
        return fail(error, "'%.40s' is not a range of whole numbers, such as 2..6", range);
    for (long value = first; value <= last; value++) {
        char digits[24];
        const int length = snprintf(digits, sizeof digits, "%ld", value);
        if (!add_version(sweep, prefix, digits, length, error))
            return false;
    }
    return true;
}

static bool add_list(struct sweep *sweep, const char *prefix, const char *list,
                     struct error *error) {
    do {
        const int length = (int)strcspn(list, ",");
        if (!add_version(sweep, prefix, list, length, error))
            return false;
        list += length;
    } while (*list++);
    return true;
}

bool sweep_expand(const char *option, const char *player, struct sweep *sweep,
                  struct error *error) {
    const char *equals = strchr(option, '=');
    if (!equals || equals == option || equals != strrchr(option, '='))
        return fail(error, "write one key and its values, such as depth=2..6 or c=0.7,1.4");
    const char *values = equals + 1;
    struct text prefix = {0};
    if (!add_prefix(player, option, (int)(values - option), &prefix, error))
        return false;
    const bool ok = strstr(values, "..") ? add_range(sweep, prefix.bytes, values, error)
                                         : add_list(sweep, prefix.bytes, values, error);
    text_free(&prefix);
    if (!ok)
        sweep_free(sweep);
    return ok;
}

void sweep_free(struct sweep *sweep) {
    while (sweep->count > 0)
        free(sweep->players[--sweep->count]);
}
