#include "report/history/saves.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/output.h"
#include "base/parse.h"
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

/* A save is named after the time, so the names' order is their age. */
int saves_list(const struct game *game, struct text paths[static SAVES_LISTED_MAX]) {
    struct text folder = {0};
    struct dirent **entries = NULL;
    struct error error;
    int count = 0;
    for (int left = add_folder(game, &folder, &error)
                        ? scandir(folder.bytes, &entries, is_save, alphasort)
                        : 0;
         left-- > 0;) {
        if (count < SAVES_LISTED_MAX) {
            paths[count] = (struct text){0};
            text_printf(&paths[count++], "%s/%s", folder.bytes, entries[left]->d_name);
        }
        free(entries[left]);
    }
    free(entries);
    text_free(&folder);
    return count;
}

static void add_save(const struct record *record, const struct seating *seating, struct text *out) {
    struct record seated = {0};
    struct text colours = {0};
    record_copy(&seated, record);
    palette_write(&seating->palette, &colours);
    for (int i = 0; i < 2; i++)
        fields_add(&seated.extra, seat_keys[i], text_string(&seating->players[i]));
    fields_add(&seated.extra, "colours", text_string(&colours));
    record_write(&seated, out);
    text_free(&colours);
    record_free(&seated);
}

bool save_write(struct text *path, const struct record *record, const struct seating *seating,
                struct error *error) {
    struct text name = {0}, save = {0};
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    add_save(record, seating, &save);
    bool good = add_folder(record->game, &name, error) && make_folders(name.bytes, error);
    text_printf(&name, "/%011lld-%09ld.rec", (long long)now.tv_sec, now.tv_nsec);
    good = good && write_file(name.bytes, save.bytes, save.length, error);
    if (good) {
        save_remove(path);
        text_add(path, name.bytes);
    }
    text_free(&name);
    text_free(&save);
    return good || fail(error, "the game is not saved: %s", error->cause);
}

static bool read_seating(struct record *record, const struct fields *fields,
                         struct seating *seating, struct error *error) {
    const char *colours = fields_get(fields, "colours");
    if (!colours || !fields_get(fields, seat_keys[0]) || !fields_get(fields, seat_keys[1]))
        return fail(error, "this record does not say who sits where");
    seating_free(seating);
    for (int i = 0; i < 2; i++) {
        text_printf(&seating->players[i], "%s", fields_get(fields, seat_keys[i]));
        fields_remove(&record->extra, seat_keys[i]);
    }
    fields_remove(&record->extra, "colours");
    return palette_read(&seating->palette, colours, error);
}

bool save_read(const char *path, const struct game *game, struct record *record,
               struct seating *seating, struct error *error) {
    struct reader *reader = reader_open(path, error);
    struct fields fields = {0};
    if (!reader)
        return false;
    error_set(error, "the file is empty");
    const enum read_status status = fields_read(reader, &fields, error);
    const bool good = status == READ_OK && record_from_fields(record, game, &fields, error) &&
                      read_seating(record, &fields, seating, error);
    if (!good && status != READ_BAD)
        error_locate(error, path, fields.line_number);
    fields_free(&fields);
    reader_close(reader);
    return good;
}

void save_remove(struct text *path) {
    if (path->length)
        unlink(path->bytes);
    text_free(path);
}

void seating_free(struct seating *seating) {
    text_free(&seating->players[0]);
    text_free(&seating->players[1]);
    seating->palette = (struct palette){0};
}
