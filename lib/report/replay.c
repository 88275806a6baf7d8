/* The JSON data lists each distinct shape once. Steps are delta-encoded, as [mover, move, score,
 * score, edits...]. A move is its name, or the game's own caption. An edit is a shape's number, or
 * the pair -count, start, which copies a run of shapes from the previous step. */
#include "report/replay.h"

#include <inttypes.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/blunder.h"
#include "core/describe.h"
#include "draw/palette.h"
#include "report/escape.h"
#include "report/page.h"
#include "report/shape_json.h"

struct numbers {
    uint32_t *items;
    size_t count, capacity;
};

struct replay {
    struct text shapes, steps, key;
    json_t *numbers_by_key;     /* a hash table from a shape's bytes to its number */
    struct numbers places;      /* each shape's index in the last scene that had it */
    struct numbers before, now; /* the shapes of the previous scene and of this one */
    struct scene scene;
    float width, height;
    size_t opening_moves, opening_steps; /* the steps include chance's moves among them */
    struct blunder blunder;              /* its number is 0 if there is none */
    struct text blunder_places;
};

static void push(struct numbers *numbers, uint32_t number) {
    numbers->items = reserve(numbers->items, &numbers->capacity, numbers->count + 1, sizeof number);
    numbers->items[numbers->count++] = number;
}

/* Returns the shape's number, and adds the shape to the list if it is new. */
static uint32_t intern_shape(struct replay *replay, const struct shape *shape) {
    const float values[] = {shape->kind, shape->a.x,    shape->a.y,     shape->b.x,    shape->b.y,
                            shape->fill, shape->stroke, shape->size,    shape->radius, shape->from,
                            shape->to,   shape->heat,   shape->corners, shape->flags};
    struct text *key = &replay->key;
    text_truncate(key, 0);
    text_add_bytes(key, values, sizeof values);
    if (shape->kind == SHAPE_LABEL)
        text_add(key, scene_text(&replay->scene, shape));
    char digest[24];
    snprintf(digest, sizeof digest, "%" PRIx64, hash_bytes(0, key->bytes, key->length));
    const json_t *known = json_object_get(replay->numbers_by_key, digest);
    if (known)
        return (uint32_t)json_integer_value(known);
    const uint32_t number = replay->places.count;
    json_object_set_new(replay->numbers_by_key, digest, json_integer(number));
    push(&replay->places, UINT32_MAX);
    text_add(&replay->shapes, number ? "," : "");
    shape_add_json(&replay->shapes, &replay->scene, shape);
    return number;
}

static void add_edits(struct replay *replay) {
    const struct numbers *before = &replay->before, *now = &replay->now;
    for (size_t i = 0, run; i < now->count; i += MAX(run, 1)) {
        const size_t start = replay->places.items[now->items[i]];
        for (run = 0; i + run < now->count && start + run < before->count; run++)
            if (before->items[start + run] != now->items[i + run])
                break;
        if (run > 1)
            text_printf(&replay->steps, ",-%zu,%zu", run, start);
        else
            text_printf(&replay->steps, ",%u", now->items[i]);
    }
    for (size_t i = 0; i < now->count; i++)
        replay->places.items[now->items[i]] = i;
}

static bool is_captioned(const struct game *game) {
    return game->trace && game->trace->caption;
}

static void add_move(struct text *out, const struct record_walk *walk) {
    const struct record *record = walk->record;
    const char *const names[] = {describe_player(record, 1), describe_player(record, 2)};
    struct text move = {0};
    if (is_captioned(record->game))
        record->game->trace->caption(walk->played ? walk->before : NULL, walk->move, walk->state,
                                     names, &move);
    else if (walk->played)
        game_add_move(record->game, walk->move, &move);
    escape_json(out, text_string(&move));
    text_free(&move);
}

/* Appends [x, y, width, height] of the move's first hotspot, if it has one. */
static void add_place(struct text *out, const struct scene *scene, int move) {
    for (const struct spot *spot = scene->spots; spot < scene->spots + scene->spot_count; spot++) {
        if (spot->move != move)
            continue;
        text_printf(out, "%s[%g,%g,%g,%g]", out->length ? "," : "", spot->a.x, spot->a.y,
                    spot->b.x - spot->a.x, spot->b.y - spot->a.y);
        return;
    }
}

static void add_step(struct replay *replay, const struct record_walk *walk) {
    const struct game *game = walk->record->game;
    const struct draw_request request = {
        .state = walk->state, .before = walk->played ? walk->before : NULL, .move = walk->move};
    const struct numbers spare = replay->before;
    replay->before = replay->now;
    replay->now = spare;
    replay->now.count = 0;
    describe_scene(walk->record, request, &replay->scene);
    replay->width = MAX(replay->width, replay->scene.width);
    replay->height = MAX(replay->height, replay->scene.height);
    for (size_t i = 0; i < replay->scene.shape_count; i++)
        if (!(replay->scene.shapes[i].flags & SHAPE_TERMINAL_ONLY))
            push(&replay->now, intern_shape(replay, &replay->scene.shapes[i]));
    if (walk->played + 1 == replay->blunder.number) {
        add_place(&replay->blunder_places, &replay->scene, replay->blunder.move);
        add_place(&replay->blunder_places, &replay->scene, replay->blunder.better);
    }
    const int mover = walk->played ? game->turn(walk->before) : 0;
    if (walk->played && mover != TURN_CHANCE && replay->opening_moves < walk->record->opening) {
        replay->opening_moves++;
        replay->opening_steps = walk->played;
    }
    text_printf(&replay->steps, "%s[%d,", walk->played ? "," : "", mover);
    add_move(&replay->steps, walk);
    text_printf(&replay->steps, ",%d,%d", game->score(walk->state, 1), game->score(walk->state, 2));
    add_edits(replay);
    text_add_char(&replay->steps, ']');
}

static void add_blunder_data(struct text *out, const struct replay *replay,
                             const struct game *game) {
    char name[MOVE_NAME_MAX];
    text_printf(out, ",\"blunder\":{\"step\":%zu,\"places\":[%s],\"move\":", replay->blunder.number,
                text_string(&replay->blunder_places));
    game_name_move(game, replay->blunder.move, name);
    escape_json(out, name);
    text_add(out, ",\"better\":");
    game_name_move(game, replay->blunder.better, name);
    escape_json(out, name);
    text_add_char(out, '}');
}

/* Appends [move, line] for each. */
static void add_remarks(struct text *out, const struct remarks *remarks) {
    struct text line = {0};
    text_add(out, ",\"remarks\":[");
    for (size_t i = 0; i < remarks->count; i++) {
        const struct remark *remark = &remarks->items[i];
        text_truncate(&line, 0);
        text_printf(&line, "%s: %s", remark_keys[remark->kind], remark->line);
        text_printf(out, "%s[%zu,", i ? "," : "", remark->move);
        escape_json(out, line.bytes);
        text_add_char(out, ']');
    }
    text_add_char(out, ']');
    text_free(&line);
}

static void add_data(struct text *out, const struct replay *replay, const struct record *record) {
    struct text result = {0};
    describe_outcome(record, &result);
    if (record->detail.length)
        text_printf(&result, ": %s", record->detail.bytes);
    text_add(out, "<script type=\"application/json\">{\"names\":[");
    for (int player = 1; player <= 2; player++) {
        escape_json(out, describe_player(record, player));
        text_add_char(out, ',');
    }
    const struct chance_terms *chance = record->game->chance_terms;
    escape_json(out, chance ? chance->move : "roll");
    text_printf(out, "],\"captioned\":%d,\"opening\":%zu,\"outcome\":", is_captioned(record->game),
                replay->opening_steps);
    escape_json(out, text_string(&result));
    add_remarks(out, &record->remarks);
    if (replay->blunder.number)
        add_blunder_data(out, replay, record->game);
    text_printf(out, ",\n\"shapes\":[%s],\n\"steps\":[%s]}</script>\n",
                text_string(&replay->shapes), text_string(&replay->steps));
    text_free(&result);
}

static const char *nearest_colour_name(uint32_t colour) {
    const char *nearest = NULL;
    int least = INT_MAX;
    for (const struct named_colour *named = named_colours; named->name; named++) {
        int distance = 0;
        for (int i = 0; i < 3; i++)
            distance += abs(colour_channel(colour, i) - colour_channel(named->colour, i));
        nearest = distance < least ? named->name : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

/* Each player's name and score and, in a game for two, colour. */
static void add_players(struct text *out, const struct scene *scene, const struct record *record) {
    const struct game *game = record->game;
    text_add(out, "<ul class=\"players\">\n");
    for (int player = 1; player <= game->seats; player++) {
        const uint32_t colour =
            palette_colour(&(struct palette){0}, scene, ROLE_PLAYER1 + player - 1, 0);
        const char *name = describe_player(record, player);
        if (game->seats == 2) {
            text_printf(out, "<li><i style=\"background: #%06x\"></i>", colour & 0xFFFFFF);
            page_add(out, "<span>% <span class=\"quiet\">is %</span></span>", name,
                     nearest_colour_name(colour));
        } else {
            page_add(out, "<li><span>%</span>", name);
        }
        text_printf(out, "<b>%d</b></li>\n", game->score(record->state, player));
    }
    text_add(out, "</ul>\n");
}

static void add_opening(struct text *out, size_t moves) {
    if (moves == 1)
        text_add(out, "<p class=\"opening\">The opening move was random.</p>\n");
    else if (moves)
        text_printf(out, "<p class=\"opening\">The %zu opening moves were random.</p>\n", moves);
}

static void add_blunder(struct text *out, const struct blunder *blunder,
                        const struct record *record) {
    char move[MOVE_NAME_MAX], better[MOVE_NAME_MAX];
    game_name_move(record->game, blunder->move, move);
    game_name_move(record->game, blunder->better, better);
    text_printf(out, "<p class=\"blunder\"><span>Move %zu cost most: ", blunder->number);
    page_add(out, "% played <b>%</b>, but <b>%</b> was better, by ",
             describe_player(record, opponent_of(record->winner)), move, better);
    text_printf(out, "%s%d in the final lead.</span></p>\n", blunder->proven ? "" : "about ",
                blunder->cost);
}

void replay_add(struct text *out, const struct record *record) {
    struct replay replay = {.numbers_by_key = check_allocation(json_object()),
                            .blunder = blunder_find(record)};
    struct record_walk walk = record_walk(record);
    do
        add_step(&replay, &walk);
    while (record_step(&walk));
    text_add(out, "<figure class=\"replay\">\n");
    add_players(out, &replay.scene, record);
    text_printf(out,
                "<svg viewBox=\"0 0 %g %g\" role=\"img\" aria-label=\"The position\" "
                "stroke-linecap=\"round\"></svg>\n<figcaption aria-live=\"polite\"></figcaption>\n",
                replay.width, replay.height);
    struct text diagram = {0};
    record->game->write(record->state, POSITION_DIAGRAM, &diagram);
    page_add(out, "<noscript><pre>%</pre></noscript>\n", text_string(&diagram));
    add_opening(out, replay.opening_moves);
    if (replay.blunder.number)
        add_blunder(out, &replay.blunder, record);
    add_data(out, &replay, record);
    text_add(out, "</figure>\n");
    text_free(&replay.blunder_places);
    text_free(&replay.shapes);
    text_free(&replay.steps);
    text_free(&replay.key);
    json_decref(replay.numbers_by_key);
    free(replay.places.items);
    free(replay.before.items);
    free(replay.now.items);
    scene_free(&replay.scene);
    text_free(&diagram);
}

void replay_add_headed(struct text *out, const struct record *record) {
    text_add(out, "<h2>");
    for (int player = 1; player <= record->game->seats; player++) {
        text_add(out, player == 1 ? "" : " against ");
        escape_html(out, describe_player(record, player));
    }
    text_printf(out, ", at %s</h2>\n", record->game->title);
    replay_add(out, record);
}
