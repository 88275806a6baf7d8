/* The JSON data lists each distinct shape once, as [outline or text, fill, stroke, size], followed
 * for a label by x, y, bold and from-left. Steps are delta-encoded, as [mover, move, score, score,
 * edits...]. An edit is a shape's number, or the pair -count, start, which copies a run of shapes
 * from the previous step. */
#include "report/replay.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#include "base/embed.h"
#include "base/memory.h"
#include "core/describe.h"
#include "draw/palette.h"
#include "report/escape.h"

EMBED(replay_script, "lib/report/replay.js");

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
};

static void push(struct numbers *numbers, uint32_t number) {
    numbers->items = reserve(numbers->items, &numbers->capacity, numbers->count + 1, sizeof number);
    numbers->items[numbers->count++] = number;
}

static double rounded(double value) {
    return round(value * 1000) / 1000;
}

static void add_point(struct text *out, const char *command, struct point centre, double radius,
                      double angle) {
    text_printf(out, "%s%g %g", command, rounded(centre.x + radius * cos(angle)),
                rounded(centre.y + radius * sin(angle)));
}

/* Draws clockwise from the current point. One SVG arc cannot be a full circle, so any arc of more
 * than a quarter turn is drawn in two halves. */
static void add_arc(struct text *out, struct point centre, double radius, double from, double to) {
    for (int half = to - from > M_PI / 2 + 0.01 ? 1 : 2; half <= 2; half++) {
        text_printf(out, "A%g %g 0 0 1", rounded(radius), rounded(radius));
        add_point(out, " ", centre, radius, from + (to - from) * half / 2);
    }
}

static void add_box(struct text *out, const struct shape *box) {
    const float radius = box->radius;
    for (int corner = 0; corner < 4; corner++) {
        const struct point centre = {corner % 3 ? box->a.x + radius : box->b.x - radius,
                                     corner / 2 ? box->a.y + radius : box->b.y - radius};
        add_point(out, corner ? "L" : "M", centre, radius, corner * M_PI / 2);
        if (radius > 0)
            add_arc(out, centre, radius, corner * M_PI / 2, (corner + 1) * M_PI / 2);
    }
}

static void add_outline(struct text *out, const struct shape *shape) {
    text_add_char(out, '"');
    if (shape->kind == SHAPE_BOX)
        add_box(out, shape);
    else
        add_point(out, "M", shape->a, shape->radius, shape->from);
    if (shape->kind == SHAPE_LINE)
        add_point(out, "L", shape->b, 0, 0);
    if (shape->kind == SHAPE_DISC || shape->kind == SHAPE_ARC)
        add_arc(out, shape->a, shape->radius, shape->from,
                shape->kind == SHAPE_ARC ? shape->to : shape->from + 2 * M_PI);
    for (int i = 1; shape->kind == SHAPE_POLYGON && i < shape->corners; i++)
        add_point(out, "L", shape->a, shape->radius, shape->from + 2 * M_PI * i / shape->corners);
    text_add(out, shape->kind == SHAPE_LINE || shape->kind == SHAPE_ARC ? "\"" : "Z\"");
}

static void add_colour(struct text *out, const struct scene *scene, enum role role, float heat) {
    if (role)
        text_printf(out, ",\"#%06x\"",
                    palette_colour(&(struct palette){0}, scene, role, heat) & 0xFFFFFF);
    else
        text_add(out, ",0");
}

static void add_shape(struct text *out, const struct scene *scene, const struct shape *shape) {
    text_add_char(out, '[');
    if (shape->kind == SHAPE_LABEL)
        escape_json(out, scene_text(scene, shape));
    else
        add_outline(out, shape);
    add_colour(out, scene, shape->fill, shape->heat);
    add_colour(out, scene, shape->stroke, shape->heat);
    text_printf(out, ",%g", rounded(shape->size));
    if (shape->kind == SHAPE_LABEL)
        text_printf(out, ",%g,%g,%d,%d", rounded(shape->a.x), rounded(shape->a.y),
                    shape->flags & SHAPE_BOLD, shape->flags & SHAPE_FROM_LEFT);
    text_add_char(out, ']');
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
    add_shape(&replay->shapes, &replay->scene, shape);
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
    char move[MOVE_NAME_MAX] = "";
    if (walk->played)
        game_name_move(game, walk->move, move);
    text_printf(&replay->steps, "%s[%d,", walk->played ? "," : "",
                walk->played ? game->turn(walk->before) : 0);
    escape_json(&replay->steps, move);
    text_printf(&replay->steps, ",%d,%d", game->score(walk->state, 1), game->score(walk->state, 2));
    add_edits(replay);
    text_add_char(&replay->steps, ']');
}

static void add_data(struct text *out, const struct replay *replay, const struct record *record) {
    struct text result = {0};
    describe_outcome(record, &result);
    if (record->detail.length)
        text_printf(&result, ": %s", record->detail.bytes);
    text_printf(out, "<script type=\"application/json\">{\"seats\":%d,\"names\":[",
                record->game->seats);
    for (int player = 1; player <= 2; player++) {
        escape_json(out, describe_player(record, player));
        text_add_char(out, ',');
    }
    const struct chance_terms *chance = record->game->chance_terms;
    escape_json(out, chance ? chance->move : "roll");
    text_add(out, "],\"outcome\":");
    escape_json(out, text_string(&result));
    text_printf(out, ",\n\"shapes\":[%s],\n\"steps\":[%s]}</script>\n",
                text_string(&replay->shapes), text_string(&replay->steps));
    text_free(&result);
}

void replay_add(struct text *out, const struct record *record) {
    struct replay replay = {.numbers_by_key = check_allocation(json_object())};
    struct record_walk walk = record_walk(record);
    do
        add_step(&replay, &walk);
    while (record_step(&walk));
    text_printf(out,
                "<figure class=\"replay\" style=\"max-width:32em;margin:1em 0\">\n"
                "<svg viewBox=\"0 0 %g %g\" role=\"img\" aria-label=\"The position\" "
                "stroke-linecap=\"round\" "
                "style=\"width:100%%;max-height:70vh;background:#fff;white-space:pre;font-family:"
                "sans-serif\"></svg>\n"
                "<input type=\"range\" aria-label=\"Move\" style=\"width:100%%\">\n"
                "<figcaption style=\"white-space:pre-line;overflow-wrap:anywhere\"></figcaption>\n",
                rounded(replay.width), rounded(replay.height));
    add_data(out, &replay, record);
    text_printf(out, "<script>\n%s</script>\n<noscript><pre>", replay_script);
    struct text diagram = {0};
    record->game->write(record->state, POSITION_DIAGRAM, &diagram);
    escape_html(out, text_string(&diagram));
    text_add(out, "</pre></noscript>\n</figure>\n");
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
