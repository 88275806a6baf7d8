#include "match/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"
#include "core/record/text.h"

static const char RECORD_START[] = "game: ";

bool journal_open(struct journal *journal, const char *path, bool resume, struct error *error) {
    *journal = (struct journal){.path = path};
    struct stat status;
    if (resume && stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return fail(error, "%s: only an ordinary file can be resumed", path);
    journal->out = fopen(path, resume ? "ae" : "we");
    if (journal->out && resume)
        journal->in = fopen(path, "re");
    if (journal->out && (journal->in || !resume))
        return true;
    error_set(error, "%s: %s", path, strerror(errno));
    journal_close(journal);
    return false;
}

void journal_close(struct journal *journal) {
    if (journal->in)
        fclose(journal->in);
    if (journal->out)
        fclose(journal->out);
}

/* Appends lines up to the blank one that ends a record. False if the file ends first. */
static bool read_paragraph(struct journal *journal, struct text *out) {
    char *line = NULL;
    size_t capacity = 0;
    bool is_whole = false;
    for (ssize_t length; !is_whole && (length = getline(&line, &capacity, journal->in)) > 0;) {
        journal->line_number++;
        is_whole = out->length > 0 && !*skip_space(line);
        text_add_bytes(out, line, length);
    }
    free(line);
    return is_whole;
}

/* Anything else at the end of the file is not ours to discard. */
static bool is_start_of_one_record(const struct text *tail) {
    return strncmp(text_string(tail), RECORD_START, MIN(tail->length, strlen(RECORD_START))) == 0 &&
           !strstr(text_string(tail) + (tail->length > 0), RECORD_START);
}

enum read_status journal_read(struct journal *journal, const struct game *game,
                              struct record *record, uint64_t *line_number, struct error *error) {
    if (!journal->in || feof(journal->in))
        return READ_END;
    *line_number = journal->line_number + 1;
    struct text text = {0};
    enum read_status status = READ_BAD;
    if (read_paragraph(journal, &text)) {
        journal->length += (off_t)text.length;
        if (record_from_text(record, game, text.bytes, error))
            status = READ_OK;
    } else if (!ferror(journal->in) && is_start_of_one_record(&text)) {
        journal->ends_mid_record = text.length > 0;
        status = READ_END;
    }
    if (status == READ_BAD) {
        error_set(error, "this is not a record of %s, so the file cannot be resumed", game->title);
        error_locate(error, journal->path, *line_number);
    }
    text_free(&text);
    return status;
}

bool journal_first_seed(struct journal *journal, const struct game *game, uint64_t *seed) {
    struct record record = {0};
    struct error ignored; /* the next journal_read meets it again */
    uint64_t line_number;
    const bool found = journal_read(journal, game, &record, &line_number, &ignored) == READ_OK;
    if (found)
        *seed = record.seed;
    record_free(&record);
    if (journal->in)
        rewind(journal->in);
    *journal = (struct journal){.path = journal->path, .in = journal->in, .out = journal->out};
    return found;
}

bool journal_append(struct journal *journal, const struct record *record, struct error *error) {
    if (journal->ends_mid_record && ftruncate(fileno(journal->out), journal->length) != 0)
        return fail(error, "%s: %s", journal->path, strerror(errno));
    journal->ends_mid_record = false;
    struct text text = {0};
    record_write(record, &text);
    text_write(&text, journal->out);
    text_free(&text);
    if (fflush(journal->out) != 0)
        return fail(error, "%s: %s", journal->path, strerror(errno));
    return true;
}
