#include "grade/intake/download/listing.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grade/intake/paths.h"

const char *listing_path(const struct listing *listing, size_t upload) {
    const char *path = listing->uploads->items[upload].path;
    return strncmp(path, listing->folder, listing->prefix) == 0 ? path + listing->prefix : "";
}

static char *entry_name(const char *path) {
    const size_t length = strcspn(path, "/");
    return duplicate(path, length + (path[length] == '/'));
}

struct listing_entry *listing_find(const struct listing *listing, const char *path) {
    char *name = entry_name(path);
    const json_t *index = json_object_get(listing->by_name, name);
    free(name);
    return index ? &listing->entries[json_integer_value(index)] : NULL;
}

struct listing listing_open(struct uploads *uploads, size_t first, size_t end, const char *folder,
                            size_t prefix) {
    struct listing listing = {.uploads = uploads,
                              .first = first,
                              .end = end,
                              .folder = folder,
                              .prefix = prefix,
                              .entries = allocate(end - first + 1, sizeof *listing.entries),
                              .by_name = json_object()};
    for (size_t i = first; i < end; i++) {
        const char *path = listing_path(&listing, i);
        /* A folder that holds only skipped files is still a student's. */
        const bool is_inside = strchr(path, '/') && strchr(path, '/')[1];
        if (!*path || (uploads->items[i].state == UPLOAD_SKIPPED && !is_inside))
            continue;
        char *name = entry_name(path);
        if (json_object_get(listing.by_name, name) || (is_inside && path_is_junk(name))) {
            free(name);
            continue;
        }
        json_object_set_new_nocheck(listing.by_name, name, json_integer((json_int_t)listing.count));
        listing.entries[listing.count++] = (struct listing_entry){.name = name, .upload = i};
    }
    return listing;
}

struct listing listing_open_archive(struct uploads *uploads, size_t archive) {
    const struct upload *upload = &uploads->items[archive];
    const char *folder = upload->first < upload->end ? uploads->items[upload->first].path : "";
    return listing_open(uploads, upload->first, upload->end, folder, strlen(upload->path) + 1);
}

bool listing_may_hold_code(const struct listing *listing, const struct listing_entry *entry) {
    const struct upload *upload = &listing->uploads->items[entry->upload];
    return listing->uploads->any_language || strchr(entry->name, '/') ||
           path_lua_suffix(entry->name) || path_archive_suffix(entry->name) || upload->is_operand ||
           upload->state == UPLOAD_UNREADABLE;
}

void listing_set_person(struct listing_entry *entry, const char *name, const char *id) {
    json_decref(entry->people);
    entry->people =
        json_pack("[{s:o, s:o}]", "name", json_string_nocheck(name), "id", json_string_nocheck(id));
}

void listing_forget(struct listing_entry *entry) {
    free(entry->key);
    free(entry->file);
    free(entry->time);
    json_decref(entry->people);
    *entry = (struct listing_entry){.name = entry->name, .upload = entry->upload};
}

void listing_close(struct listing *listing) {
    for (size_t i = 0; i < listing->count; i++) {
        listing_forget(&listing->entries[i]);
        free(listing->entries[i].name);
    }
    free(listing->entries);
    json_decref(listing->by_name);
}
