/* Blackboard names a file ASSIGNMENT_USERNAME_attempt_STAMP_FILE, and the attempt's receipt
 * ASSIGNMENT_USERNAME_attempt_STAMP.txt. The assignment and the username may both contain
 * underscores, and "attempt" and the receipt's labels are in the site's language. */
#include "grade/intake/download/site.h"

#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/memory.h"
#include "base/parse.h"

enum { STAMP_LENGTH = sizeof "2026-03-01-23-10-05" - 1, DATE_LENGTH = sizeof "2026-03-01" - 1 };

static bool is_receipt(const struct listing_entry *entry) {
    return entry->name[entry->written - 1] != '_';
}

/* Sets the key to ASSIGNMENT_USERNAME. The person stands in until the receipts have been read. */
bool blackboard_confirm(const struct listing *listing, struct listing_entry *entry) {
    const size_t stamp_end = entry->written - (is_receipt(entry) ? strlen(".txt") : 1);
    const char *stamp = entry->name + stamp_end - STAMP_LENGTH;
    const char *word = memrchr(entry->name, '_', stamp - 1 - entry->name);
    if (!word || !memchr(entry->name, '_', word - entry->name))
        return false;
    entry->key = duplicate(entry->name, word - entry->name);
    entry->time = duplicate(stamp, STAMP_LENGTH);
    entry->time[DATE_LENGTH] = ' ';
    for (char *dash = entry->time + DATE_LENGTH; (dash = strchr(dash, '-'));)
        *dash = ':';
    if (!is_receipt(entry))
        listing_set_person(entry, "", "");

    struct text receipt = {0};
    text_printf(&receipt, "%.*s.txt", (int)stamp_end, entry->name);
    const bool confirmed = starts_with(word, "_attempt_") || starts_with(word, "_poging_") ||
                           listing_find(listing, receipt.bytes);
    text_free(&receipt);
    return confirmed;
}

/* The first line is "Name: Student One (studentone)". NULL if it does not fit the key. */
static json_t *read_person(const char *receipt, const char *key) {
    char *raw = duplicate(receipt, strcspn(receipt, "\n"));
    char *line = decode_string(raw, ENCODING_WINDOWS_1252);
    char *colon = strchr(line, ':'), *bracket = colon ? strrchr(colon, '(') : NULL;
    json_t *people = NULL;
    if (bracket) {
        *bracket++ = '\0';
        bracket[strcspn(bracket, ")")] = '\0';
        if (strlen(bracket) < strlen(key) && ends_with(key, bracket) &&
            key[strlen(key) - strlen(bracket) - 1] == '_')
            people = json_pack("[{s:s, s:s}]", "name", trim(colon + 1), "id", bracket);
    }
    free(line);
    free(raw);
    return people;
}

/* Cuts the last line that is not blank off the text. If it is "Label: value", returns the value. */
static const char *take_last_value(struct text *text) {
    while (text->length && strchr(" \t\n", text->bytes[text->length - 1]))
        text->bytes[--text->length] = '\0';
    const char *newline = memrchr(text_string(text), '\n', text->length);
    const char *value = newline ? strstr(newline, ": ") : NULL;
    if (!value)
        return NULL;
    text->length = newline - text->bytes;
    text->bytes[text->length] = '\0';
    return value + 2;
}

/* A receipt ends with "Files:", and for each file its original name and its stored name. That ties
 * a file whose stored name has no user to its attempt. The student's comments come earlier. */
static void claim_files(struct listing *listing, const struct listing_entry *attempt,
                        struct text *receipt) {
    for (const char *stored, *original;
         (stored = take_last_value(receipt)) && (original = take_last_value(receipt));) {
        struct listing_entry *entry = listing_find(listing, stored);
        if (!entry || entry->written)
            continue;
        entry->written = strlen(entry->name);
        entry->key = duplicate_string(attempt->key);
        entry->time = duplicate_string(attempt->time);
        entry->file = duplicate_string(original);
        entry->attempt = attempt->attempt;
    }
}

/* The length of "ASSIGNMENT_", from the whole words that start every key; 0 if there are none. */
static size_t shared_title(const struct listing *listing) {
    const char *first = NULL;
    size_t length = 0;
    for (size_t i = 0; i < listing->count; i++) {
        const char *key = listing->entries[i].key;
        if (key && !first) {
            first = key;
            length = strlen(key);
        }
        while (key && length && (first[length - 1] != '_' || strncmp(first, key, length) != 0))
            length--;
    }
    return length;
}

bool blackboard_read_receipts(struct listing *listing, struct error *error) {
    json_t *known = json_object(); /* each key's people */
    for (size_t i = 0; i < listing->count; i++) {
        const struct listing_entry *entry = &listing->entries[i];
        struct text receipt = {0};
        if (!entry->written || entry->people || entry->file)
            continue;
        /* A student's comments may make a receipt unreadable; the names then have to serve. */
        if (uploads_extract_text(listing->uploads, entry->upload, UPLOAD_BYTES_MAX, &receipt,
                                 error)) {
            json_t *people = read_person(text_string(&receipt), entry->key);
            if (people)
                json_object_set_new_nocheck(known, entry->key, people);
            claim_files(listing, entry, &receipt);
        }
        upload_set_problem(&listing->uploads->items[entry->upload], UPLOAD_SKIPPED,
                           "the site's receipt");
        text_free(&receipt);
    }
    const size_t title = shared_title(listing);
    for (size_t i = 0; i < listing->count; i++) {
        struct listing_entry *entry = &listing->entries[i];
        if (!entry->written)
            continue;
        const char *user = title ? entry->key + title : strrchr(entry->key, '_') + 1;
        listing_set_person(entry, user, user);
        if (json_object_get(known, entry->key))
            json_array_set(entry->people, 0, json_array_get(json_object_get(known, entry->key), 0));
    }
    json_decref(known);
    return true;
}
