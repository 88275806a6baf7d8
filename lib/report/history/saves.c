#include "report/history/saves.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/output.h"
#include "base/parse.h"
#include "core/record/text.h"
#include "report/history/history.h"

static const char *const seat_keys[] = {"seat1", "seat2"};

static bool add_folder(const struct game *game, struct text *out, struct error *error) {
    if (!data_file_path("saved/", out, error))
        return false;
    text_add(out, game->name);
    return true;
}

static int is_save(const struct dirent *entry) {
    return ends_with(entry->d_name, ".rec");
}

/* A save's name is a timestamp, so sorting by name sorts by age. */
struct save_list saves_list(const struct game *game) {
    struct save_list saves = {0};
    struct text folder = {0};
    struct dirent **entries = NULL;
    struct error error;
    int left =
        add_folder(game, &folder, &error) ? scandir(folder.bytes, &entries, is_save, alphasort) : 0;
    while (left-- > 0) {
        if (saves.count < SAVES_LISTED_MAX)
            text_printf(&saves.paths[saves.count++], "%s/%s", folder.bytes, entries[left]->d_name);
        free(entries[left]);
    }
    free(entries);
    text_free(&folder);
    return saves;
}

void save_list_free(struct save_list *saves) {
    for (int i = 0; i < saves->count; i++)
        text_free(&saves->paths[i]);
}

static bool new_save_path(const struct game *game, struct text *path, struct error *error) {
    struct timespec now;
    if (!add_folder(game, path, error) || !make_folders(path->bytes, error))
        return false;
    clock_gettime(CLOCK_REALTIME, &now);
    text_printf(path, "/%011lld-%09ld.rec", (long long)now.tv_sec, now.tv_nsec);
    return true;
}

bool saves_write(struct text *path, const struct record *record, const struct player_setup *players,
                 struct error *error) {
    struct record copy = {0};
    struct text name = {0}, colours = {0}, text = {0};
    char clock[24];
    record_copy(&copy, record);
    palette_write(&players->palette, &colours);
    for (int i = 0; i < 2; i++)
        fields_add(&copy.extra, seat_keys[i], text_string(&players->specs[i]));
    fields_add(&copy.extra, "colours", text_string(&colours));
    snprintf(clock, sizeof clock, "%" PRIu64, players->clock);
    if (players->clock)
        fields_add(&copy.extra, "clock", clock);
    record_write(&copy, &text);
    const bool written = new_save_path(record->game, &name, error) &&
                         write_file(name.bytes, text.bytes, text.length, error);
    if (written) {
        saves_remove(path);
        text_add(path, name.bytes);
    }
    text_free(&name);
    text_free(&text);
    text_free(&colours);
    record_free(&copy);
    return written || fail(error, "the game was not saved: %s", error->cause);
}

static bool read_players(struct record *record, const struct fields *fields,
                         struct player_setup *players, struct error *error) {
    const char *colours = fields_get(fields, "colours"), *clock = fields_get(fields, "clock");
    if (!colours || !fields_get(fields, seat_keys[0]) || !fields_get(fields, seat_keys[1]))
        return fail(error, "not a saved game: it lacks 'seat1', 'seat2' or 'colours'");
    player_setup_free(players);
    for (int i = 0; i < 2; i++) {
        text_printf(&players->specs[i], "%s", fields_get(fields, seat_keys[i]));
        fields_remove(&record->extra, seat_keys[i]);
    }
    fields_remove(&record->extra, "colours");
    fields_remove(&record->extra, "clock");
    if (clock && !parse_number(clock, 0, UINT32_MAX, &players->clock, error))
        return fail(error, "clock: %s", error->cause);
    return palette_parse(&players->palette, colours, error);
}

bool saves_read(const char *path, const struct game *game, struct record *record,
                struct player_setup *players, struct error *error) {
    struct reader *reader = reader_open(path, error);
    struct fields fields = {0};
    if (!reader)
        return false;
    error_set(error, "the file is empty");
    const enum read_status status = fields_read(reader, &fields, error);
    bool loaded = status == READ_OK && record_from_fields(record, game, &fields, error);
    if (loaded)
        loaded = read_players(record, &fields, players, error);
    if (!loaded && status != READ_BAD)
        error_locate(error, path, fields.line_number);
    fields_free(&fields);
    reader_close(reader);
    return loaded;
}

void saves_remove(struct text *path) {
    if (path->length)
        unlink(path->bytes);
    text_free(path);
}

void player_setup_free(struct player_setup *players) {
    text_free(&players->specs[0]);
    text_free(&players->specs[1]);
    *players = (struct player_setup){0};
}
