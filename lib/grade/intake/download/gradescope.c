/* An export is not always one valid YAML document: it can have stray "..." lines, and it quotes
 * students' output. So each folder's `:submitters:` block is cut out by its indentation and parsed
 * separately, and nothing else in the file can affect who is named. */
#include "grade/intake/download/site.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/decode.h"
#include "base/memory.h"
#include "base/parse.h"

static const char *scalar_text(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

/* The scalar under `key` in a mapping, or "". */
static const char *lookup(yaml_document_t *document, const yaml_node_t *mapping, const char *key) {
    if (mapping->type != YAML_MAPPING_NODE)
        return "";
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++)
        if (strcmp(scalar_text(yaml_document_get_node(document, pair->key)), key) == 0)
            return scalar_text(yaml_document_get_node(document, pair->value));
    return "";
}

static void add_submitters(yaml_document_t *document, json_t *submitters) {
    const yaml_node_t *list = yaml_document_get_root_node(document);
    if (!list || list->type != YAML_SEQUENCE_NODE)
        return;
    for (const yaml_node_item_t *item = list->data.sequence.items.start;
         item < list->data.sequence.items.top; item++) {
        const yaml_node_t *person = yaml_document_get_node(document, *item);
        const char *name = lookup(document, person, ":name"),
                   *sid = lookup(document, person, ":sid");
        const char *id = *sid ? sid : lookup(document, person, ":email");
        if (*name)
            json_array_append_new(submitters, json_pack("{s:s, s:s}", "name", name, "id", id));
    }
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* Parses the value that starts at `start`, just after its key. */
static json_t *parse_submitters(const char *start) {
    const char *end = next_line(start);
    while (starts_with(end, "  -") || starts_with(end, "   ") || *end == '\n')
        end = next_line(end);
    char *raw = duplicate(start, end - start), *block = decode_string(raw, ENCODING_WINDOWS_1252);
    json_t *submitters = json_array();
    yaml_parser_t parser;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser))
        memory_exhausted();
    yaml_parser_set_input_string(&parser, (const unsigned char *)block, strlen(block));
    if (yaml_parser_load(&parser, &document)) {
        add_submitters(&document, submitters);
        yaml_document_delete(&document);
    }
    yaml_parser_delete(&parser);
    free(block);
    free(raw);
    return submitters;
}

/* The timestamp that starts at `start`, without quotes. */
static json_t *parse_time(const char *start) {
    start += strspn(start, " '\"");
    return json_stringn(start, strspn(start, "0123456789-+:. TZUC"));
}

json_t *gradescope_parse(const char *metadata) {
    static const char people_key[] = "  :submitters:", time_key[] = "  :created_at:";
    json_t *folders = json_object(), *folder = NULL;
    for (const char *line = metadata; *line; line = next_line(line)) {
        if (starts_with(line, "submission_")) {
            char *name = duplicate(line, strcspn(line, ":\n"));
            folder = json_object_get(folders, name) ? NULL : json_object();
            if (folder)
                json_object_set_new_nocheck(folders, name, folder);
            free(name);
        } else if (folder && starts_with(line, people_key) && !json_object_get(folder, "people")) {
            json_object_set_new(folder, "people", parse_submitters(line + strlen(people_key)));
        } else if (folder && starts_with(line, time_key)) {
            json_object_set_new(folder, "time", parse_time(line + strlen(time_key)));
        }
    }
    return folders;
}

/* A folder that the metadata does not describe keeps its own name as the student's. */
bool gradescope_read_metadata(struct listing *listing, struct error *error) {
    const struct listing_entry *file = listing_find(listing, "submission_metadata.yml");
    struct text metadata = {0};
    if (!file)
        return true;
    const bool ok =
        uploads_extract_text(listing->uploads, file->upload, ARCHIVE_BYTES_MAX, &metadata, error);
    upload_set_problem(&listing->uploads->items[file->upload], UPLOAD_SKIPPED,
                       "the site's list of submitters");
    json_t *folders = gradescope_parse(text_string(&metadata));
    for (size_t i = 0; i < listing->count; i++) {
        struct listing_entry *entry = &listing->entries[i];
        char *name = duplicate(entry->name, strcspn(entry->name, "/"));
        const json_t *folder = entry->people ? json_object_get(folders, name) : NULL;
        json_t *people = json_object_get(folder, "people");
        const char *time = json_string_value(json_object_get(folder, "time"));
        if (json_array_size(people)) {
            json_decref(entry->people);
            entry->people = json_incref(people);
        }
        entry->time = time ? duplicate_string(time) : NULL;
        free(name);
    }
    json_decref(folders);
    text_free(&metadata);
    return ok;
}
