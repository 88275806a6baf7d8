#include "cmd/play/losses.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "report/escape.h"

struct player_total {
    char *name;
    uint64_t moves, mistakes, lost;
    bool is_estimate;
};

struct mistake {
    char *line; /* as written; it starts with the position and a tab */
    int lost;
};

/* A player is known by name, so that its total covers both sides of swapped games. */
static void name_player(const struct record *record, int player, struct text *out) {
    const struct text *name = &record->players[player - 1];
    const bool is_shared = !strcmp(text_string(name), text_string(&record->players[2 - player]));
    text_add_printable(out, text_string(name), name->length, "");
    if (!name->length || is_shared)
        text_printf(out, name->length ? " (player %d)" : "player %d", player);
}

static bool is_counted(const struct losses *losses, const struct record *record, int player) {
    return !losses->player || strcmp(losses->player, player == 1 ? "1" : "2") == 0 ||
           strcmp(losses->player, text_string(&record->players[player - 1])) == 0;
}

static struct player_total *find_total(struct losses *losses, const char *name) {
    for (size_t i = 0; i < losses->total_count; i++)
        if (strcmp(losses->totals[i].name, name) == 0)
            return &losses->totals[i];
    losses->totals = reserve(losses->totals, &losses->total_capacity, losses->total_count + 1,
                             sizeof *losses->totals);
    losses->totals[losses->total_count] = (struct player_total){.name = duplicate_string(name)};
    return &losses->totals[losses->total_count++];
}

static void remove_mistake(struct losses *losses, size_t index) {
    struct mistake *removed = &losses->worst[index];
    free(removed->line);
    losses->worst_count--;
    memmove(removed, removed + 1, (losses->worst_count - index) * sizeof *removed);
}

/* Keeps one mistake for a position, the costliest. Of equal mistakes, the earlier ranks higher. */
static void keep_mistake(struct losses *losses, const char *line, int lost) {
    const size_t position_length = strcspn(line, "\t") + 1;
    for (size_t i = 0; i < losses->worst_count; i++) {
        if (strncmp(losses->worst[i].line, line, position_length) != 0)
            continue;
        if (losses->worst[i].lost >= lost)
            return;
        remove_mistake(losses, i);
        break;
    }
    losses->worst = reserve(losses->worst, &losses->worst_capacity, losses->worst_count + 1,
                            sizeof *losses->worst);
    size_t place = losses->worst_count++;
    for (; place > 0 && losses->worst[place - 1].lost < lost; place--)
        losses->worst[place] = losses->worst[place - 1];
    losses->worst[place] = (struct mistake){.line = duplicate_string(line), .lost = lost};
    if (losses->worst_count > losses->worst_limit)
        remove_mistake(losses, losses->worst_count - 1);
}

/* The first three columns are a solver's own, so every tool reads the line as its position. */
static void write_mistake(const struct record_walk *walk, struct move_loss loss, const char *name,
                          struct text *out) {
    const struct game *game = walk->record->game;
    const char *mark = loss.proven ? "" : "~";
    game->write(walk->before, POSITION_LINE, out);
    text_printf(out, "\t%s%d\t", mark, loss.value + loss.lost);
    game_add_move(game, loss.better, out);
    text_add_char(out, '\t');
    game_add_move(game, walk->move, out);
    text_printf(out, "\t%s%d\t%s%s\n", mark, loss.lost,
                looks_like_formula(name) || *name == '"' ? "'" : "", name);
}

void losses_add(struct losses *losses, const struct record *record, const struct move_loss *moves) {
    struct text name = {0}, line = {0};
    for (struct record_walk walk = record_walk(record); record_step(&walk);) {
        const struct move_loss loss = moves[walk.played - 1];
        const int player = record->game->turn(walk.before);
        if (walk.played <= record->opening || !is_counted(losses, record, player))
            continue;
        text_truncate(&name, 0);
        name_player(record, player, &name);
        struct player_total *total = find_total(losses, name.bytes);
        total->moves++;
        total->mistakes += loss.lost > 0;
        total->lost += (uint64_t)loss.lost;
        total->is_estimate |= !loss.proven;
        if (loss.lost == 0 || losses->worst_limit == 0)
            continue;
        text_truncate(&line, 0);
        write_mistake(&walk, loss, name.bytes, &line);
        keep_mistake(losses, line.bytes, loss.lost);
    }
    text_free(&name);
    text_free(&line);
}

void losses_write_totals(const struct losses *losses, struct text *out) {
    for (size_t i = 0; i < losses->total_count; i++) {
        const struct player_total *total = &losses->totals[i];
        text_printf(
            out, "# total: %s lost %s%" PRIu64 " point%s, in %" PRIu64 " of %" PRIu64 " move%s\n",
            total->name, total->is_estimate ? "~" : "", total->lost, total->lost == 1 ? "" : "s",
            total->mistakes, total->moves, total->moves == 1 ? "" : "s");
    }
}

void losses_write_worst(const struct losses *losses, struct text *out) {
    for (size_t i = 0; i < losses->worst_count; i++)
        text_add(out, losses->worst[i].line);
}

void losses_free(struct losses *losses) {
    for (size_t i = 0; i < losses->total_count; i++)
        free(losses->totals[i].name);
    while (losses->worst_count)
        remove_mistake(losses, losses->worst_count - 1);
    free(losses->totals);
    free(losses->worst);
}
