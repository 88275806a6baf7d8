#include "cmd/play/show.h"

#include <unistd.h>

#include "core/describe.h"
#include "core/record/positions.h"
#include "games/catalog.h"
#include "games/recognise.h"
#include "report/page.h"
#include "report/replay.h"
#include "term/play/playback.h"

const char *const show_formats[] = {PICTURE_FORMATS, "html", "text", "unicode", "ascii", NULL};

struct showing {
    struct show *show;
    struct render_style style;
    struct record record;
    struct scene scene;
    struct text caption, text;
    uint64_t count; /* of things written */
};

static void flush_text(struct showing *showing) {
    text_write(&showing->text, stdout);
    text_cut(&showing->text, 0);
}

static void write_caption(struct showing *showing, const struct record_walk *walk) {
    const struct record *record = walk->record;
    struct text *caption = &showing->caption;
    text_cut(caption, 0);
    if (walk->played && (showing->show->every || showing->show->animation.wanted)) {
        text_printf(caption, "%zu. ", walk->played);
        describe_move(record, walk->before, walk->move, caption);
        text_add(caption, ". ");
    }
    if (walk->played == record->move_count)
        describe_outcome(record, caption);
    else
        describe_scores(record, walk->state, caption);
}

static void show_position(struct showing *showing, const struct record_walk *walk) {
    struct show *show = showing->show;
    const int room = show->format >= SHOW_TEXT ? 80 : 0;
    const struct record shown = render_with_initials(walk->record, room && showing->style.ascii);
    describe_scene(&shown,
                   (struct draw_request){walk->state, walk->played ? walk->before : NULL,
                                         walk->move, .columns = room, .rows = room},
                   &showing->scene);
    write_caption(showing, walk);
    if (show->format < SHOW_HTML) {
        picture_add(&show->picture, &showing->scene, NULL, showing->caption.bytes);
        showing->count++;
        return;
    }
    text_add(&showing->text, showing->count++ ? "\n" : "");
    render_text(&showing->scene, &showing->style, &showing->text);
    text_add_printable(&showing->text, showing->caption.bytes, showing->caption.length, "");
    text_add_char(&showing->text, '\n');
    flush_text(showing);
}

/* False if the user wants to see no more. */
static bool replay_on_terminal(struct show *show, const struct record *record) {
    struct terminal terminal;
    struct error error;
    if (!terminal_open(&terminal, &error))
        cli_die(&error);
    playback_run(&terminal, record, &show->picture.style.palette, show->animation.speed);
    terminal_close(&terminal);
    return !terminal_is_quitting();
}

static bool show_record(struct showing *showing) {
    struct show *show = showing->show;
    struct record *record = &showing->record;
    if (show->moves < record->move_count)
        record_rewind(record, show->moves);
    if (show->format == SHOW_HTML) {
        if (showing->count++ == 0)
            page_begin(&showing->text,
                       show->picture.style.title ? show->picture.style.title : "Replay");
        replay_add_headed(&showing->text, record);
        flush_text(showing);
    } else if (show->animation.wanted && isatty(STDOUT_FILENO)) {
        return replay_on_terminal(show, record);
    } else {
        struct record_walk walk = record_walk(record);
        do {
            if (show->every || show->animation.wanted || walk.played == record->move_count)
                show_position(showing, &walk);
        } while (record_step(&walk));
    }
    return !ferror(stdout);
}

static enum read_status read_any_record(struct positions *positions, struct record *record,
                                        struct error *error) {
    const struct fields *fields = &positions->fields;
    const enum read_status status = fields_read(positions->reader, &positions->fields, error);
    if (status != READ_OK)
        return status;
    if (record_check_head(fields, error)) {
        const struct game *game = catalog_game(fields_get(fields, "game"));
        if (game ? record_from_fields(record, game, fields, error)
                 : fail(error, "there is no game called '%.40s'", fields_get(fields, "game")))
            return READ_OK;
    }
    error_locate(error, reader_name(positions->reader), fields->line_number);
    return READ_BAD;
}

static bool show_input(struct showing *showing, struct reader *reader) {
    struct positions positions = {showing->show->game, .reader = reader};
    struct error error;
    enum read_status status;
    bool goes_on = true;
    if (!positions.game && !recognise_game(reader, &positions.game, &error)) {
        cli_error(&error);
        return true;
    }
    positions.rules = rules_default(positions.game ? positions.game->settings : NULL);
    while (goes_on && (status = (positions.game ? positions_read : read_any_record)(
                           &positions, &showing->record, &error)) != READ_END) {
        if (status == READ_OK)
            goes_on = show_record(showing);
        else
            cli_error(&error);
    }
    positions_free(&positions);
    return goes_on;
}

void show_run(struct show *show, struct cli_operands files) {
    struct showing showing = {show};
    struct cli_inputs inputs = {files};
    if (show->format < SHOW_HTML)
        picture_begin(&show->picture, show->format, show->output);
    else
        cli_redirect(show->output);
    showing.style = cli_sketch_style(stdout);
    showing.style.palette = show->picture.style.palette;
    if (show->format != SHOW_TEXT)
        showing.style.ascii = show->format == SHOW_ASCII;
    while (cli_next_input(&inputs) && show_input(&showing, inputs.reader))
        continue;
    reader_close(inputs.reader);
    if (show->format <= SHOW_HTML && !showing.count) /* an empty file would be no picture */
        cli_die(&(struct error){"there is no position to draw"});
    if (show->format == SHOW_HTML)
        page_end(&showing.text);
    flush_text(&showing);
    picture_end(&show->picture);
    record_free(&showing.record);
    scene_free(&showing.scene);
    text_free(&showing.caption);
    text_free(&showing.text);
}
