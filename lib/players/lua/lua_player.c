/* A Lua script as a player. What cannot be measured without changing its steps is measured on an
 * inspector (sandbox/inspector.h), which is sent the same requests after the player has answered.
 */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "players/factory.h"
#include "players/lua/profile.h"
#include "players/lua/session.h"

enum { BACKLOG_BYTES_MAX = 16 << 20 };

/* An inspector doubles the cost of a game, so only this many games look for reads of options. */
enum { WATCHED_GAMES_MAX = 4 };

/* What the games of one factory have shown. They run on several threads. */
struct findings {
    pthread_mutex_t lock;
    struct text unread; /* the options that no game has read, each followed by a newline */
    uint64_t games;     /* begun so far */
    bool has_moved;     /* in a watched game */
    struct profile profile;
};

struct lua_factory {
    struct player_factory factory;
    struct script script;
    bool profiles;
    struct findings *findings; /* NULL unless player_factory_inspect was called */
};

struct lua_player {
    struct player player;
    const struct lua_factory *factory;
    const struct seat *seat;
    struct script_run run, inspector_run;
    struct script_session session, inspector;
    struct text request;
    struct text backlog; /* requests that the inspector has not had: each a size_t, then bytes */
    bool is_watched;     /* whether this game adds to the findings */
    bool inspector_is_lost;
    size_t moves_sent;
    int last_move; /* its own; NO_MOVE before the first */
};

/* Where information is hidden, the other side's moves may reveal it, so a script's history holds
 * only its own. */
static void write_request(struct lua_player *self, const struct turn *turn) {
    const struct game *game = self->seat->game;
    struct text *request = &self->request;
    text_truncate(request, 0);
    text_add_bytes(request, turn->state, game->state_size);
    if (game->resample_hidden && self->last_move != NO_MOVE)
        text_add_bytes(request, &self->last_move, sizeof(int));
    for (; !game->resample_hidden && self->moves_sent < turn->move_count; self->moves_sent++)
        text_add_bytes(request, &turn->moves[self->moves_sent], sizeof(int));
    self->inspector_is_lost |= self->backlog.length > BACKLOG_BYTES_MAX;
    if (self->inspector_is_lost)
        return;
    text_add_bytes(&self->backlog, &request->length, sizeof request->length);
    text_add_bytes(&self->backlog, request->bytes, request->length);
}

/* Sends the inspector its backlog. Returns how the last request ended, or END_UNFINISHED if the
 * inspector did not get that far. */
static enum ending catch_up(struct lua_player *self, struct error *error) {
    enum ending ending = END_UNFINISHED;
    size_t sent = 0;
    for (size_t length; !self->inspector_is_lost && sent < self->backlog.length; sent += length) {
        memcpy(&length, self->backlog.bytes + sent, sizeof length);
        sent += sizeof length;
        ending = session_request(&self->inspector, MESSAGE_MOVE, self->backlog.bytes + sent, length,
                                 error);
        self->inspector_is_lost = ending != END_NORMAL;
    }
    const bool is_complete = sent == self->backlog.length;
    text_truncate(&self->backlog, 0);
    return is_complete ? ending : END_UNFINISHED;
}

/* Whether each of the factory's games so far has been watched. */
static bool watches_all(const struct lua_factory *factory) {
    return factory->profiles || factory->findings->games <= WATCHED_GAMES_MAX;
}

/* Counts a new game, and returns whether to watch it. */
static bool begin_game(const struct lua_factory *factory) {
    struct findings *findings = factory->findings;
    if (!findings)
        return false;
    pthread_mutex_lock(&findings->lock);
    findings->games++;
    const bool is_watched = watches_all(factory);
    pthread_mutex_unlock(&findings->lock);
    return is_watched;
}

static bool wants_inspector(const struct lua_player *self) {
    struct findings *findings = self->factory->findings;
    if (!self->is_watched)
        return false;
    pthread_mutex_lock(&findings->lock);
    const bool wants = self->factory->profiles || findings->unread.length > 0;
    pthread_mutex_unlock(&findings->lock);
    return wants;
}

/* Removes from a list of lines those that are also in another. */
static void remove_lines(struct text *lines, const struct text *unwanted) {
    struct text kept = {0};
    for (const char *line = text_string(lines), *end; (end = strchr(line, '\n')); line = end + 1) {
        const char *other = text_string(unwanted);
        while (*other && strncmp(other, line, end + 1 - line) != 0)
            other = strchr(other, '\n') + 1;
        if (!*other)
            text_add_bytes(&kept, line, end + 1 - line);
    }
    text_free(lines);
    *lines = kept;
}

/* `is_followed` is false if the inspector failed where the player did not: it may then miss reads.
 */
static void record_findings(const struct lua_player *self, enum ending ending, bool is_followed) {
    struct findings *findings = self->factory->findings;
    const uint64_t steps = self->session.reply.request_steps;
    pthread_mutex_lock(&findings->lock);
    remove_lines(&findings->unread,
                 is_followed ? &self->inspector.options_read : &findings->unread);
    findings->has_moved |= ending == END_NORMAL;
    findings->profile.moves++;
    findings->profile.move_steps += steps;
    findings->profile.peak_steps = MAX(findings->profile.peak_steps, steps);
    pthread_mutex_unlock(&findings->lock);
}

/* The player's own guest knows only which function returned an illegal move. */
static void locate_return(const struct error *inspected, struct error *error) {
    static const char returned[] = ": move returned ";
    const char *theirs = inspected ? strstr(inspected->cause, returned) : NULL;
    const char *ours = strstr(error->cause, returned);
    if (theirs && ours && strcmp(theirs, ours) == 0)
        *error = *inspected;
    else if (ours)
        error_set(error, "%s\n  only the function is known, not the line of its return",
                  error->cause);
}

static void inspect(struct lua_player *self, enum ending ending, struct error *error) {
    if (ending >= END_UNFINISHED)
        return;
    struct error cause;
    enum ending inspected = ending;
    if (!self->player.hit_clock && (ending == END_ILLEGAL || wants_inspector(self)))
        inspected = catch_up(self, &cause);
    if (ending == END_ILLEGAL)
        locate_return(inspected == END_ILLEGAL ? &cause : NULL, error);
    if (self->is_watched)
        record_findings(self, ending, inspected == ending);
}

static enum ending choose(struct player *player, const struct turn *turn, int *move,
                          struct error *error) {
    struct lua_player *self = (struct lua_player *)player;
    struct script_session *session = &self->session;
    write_request(self, turn);
    const enum ending ending =
        session_request(session, MESSAGE_MOVE, self->request.bytes, self->request.length, error);
    player->steps = session->reply.steps;
    player->most_steps = MAX(player->most_steps, session->reply.request_steps);
    player->hit_clock = session->reply.hit_clock;
    inspect(self, ending, error);
    if (ending != END_NORMAL)
        return ending;
    if (session->result.length != sizeof *move)
        return session_corrupted(session, error);
    memcpy(move, session->result.bytes, sizeof *move);
    if (!game_is_legal(self->seat->game, turn->state, *move))
        return session_corrupted(session, error);
    self->last_move = *move;
    return END_NORMAL;
}

static void add_game_to_profile(const struct lua_player *self, struct findings *findings) {
    pthread_mutex_lock(&findings->lock);
    findings->profile.games++;
    findings->profile.steps += self->player.steps;
    findings->profile.move_limit = self->run.limits.move_steps;
    profile_add_lines(&findings->profile, &self->inspector.profile);
    pthread_mutex_unlock(&findings->lock);
}

static void destroy(struct player *player) {
    struct lua_player *self = (struct lua_player *)player;
    if (self->factory->profiles)
        add_game_to_profile(self, self->factory->findings);
    session_end(&self->session);
    session_end(&self->inspector);
    text_free(&self->request);
    text_free(&self->backlog);
    free(player);
}

static struct player *create(const struct player_factory *factory, const struct seat *seat) {
    struct lua_player *self = allocate(1, sizeof *self);
    self->player = (struct player){.choose = choose, .destroy = destroy};
    self->factory = (const struct lua_factory *)factory;
    self->seat = seat;
    self->is_watched = begin_game(self->factory);
    self->last_move = NO_MOVE;
    self->inspector_run = (struct script_run){
        .script = &self->factory->script, .limits = seat->limits, .seed = seat->seed};
    self->run = self->inspector_run;
    self->run.log = seat->log;
    self->session = (struct script_session){.run = &self->run,
                                            .subject = seat->game->name,
                                            .stop = seat->stop,
                                            .notes = seat->notes,
                                            .search = seat->search};
    self->inspector = (struct script_session){
        .run = &self->inspector_run,
        .subject = seat->game->name,
        .stop = seat->stop,
        .inspection = self->factory->profiles ? INSPECT_PROFILE : INSPECT_READS};
    return &self->player;
}

static void release(struct player_factory *factory) {
    struct lua_factory *self = (struct lua_factory *)factory;
    script_free(&self->script);
    if (!self->findings)
        return;
    pthread_mutex_destroy(&self->findings->lock);
    text_free(&self->findings->unread);
    profile_free(&self->findings->profile);
    free(self->findings);
}

struct player_factory *player_factory_from_script(const char *name, const struct script *script) {
    struct lua_factory *self = allocate(1, sizeof *self);
    self->factory = (struct player_factory){
        .name = duplicate_string(name), .create = create, .release = release};
    script_copy(&self->script, script);
    return &self->factory;
}

void player_factory_inspect(struct player_factory *factory, bool profiles) {
    if (factory->create != create)
        return;
    struct lua_factory *self = (struct lua_factory *)factory;
    self->profiles = profiles;
    self->findings = allocate(1, sizeof *self->findings);
    pthread_mutex_init(&self->findings->lock, NULL);
    for (const char *pair = self->script.options; pair && *pair; pair += *pair == ',') {
        text_printf(&self->findings->unread, "%.*s\n", (int)strcspn(pair, "="), pair);
        pair += strcspn(pair, ",");
    }
}

/* NULL unless the factory is an inspected script's. */
static const struct findings *findings_of(const struct player_factory *factory) {
    return factory->create == create ? ((const struct lua_factory *)factory)->findings : NULL;
}

bool player_factory_check_options(const struct player_factory *factory, struct error *error) {
    const struct findings *findings = findings_of(factory);
    if (!findings || !findings->has_moved || !findings->unread.length)
        return true;
    struct text names = {0};
    for (const char *name = findings->unread.bytes, *end; (end = strchr(name, '\n'));
         name = end + 1)
        text_printf(&names, "%s'%.*s'", names.length ? ", " : "", (int)(end - name), name);
    const bool is_one = strchr(findings->unread.bytes, '\n')[1] == '\0';
    error_set(error, "warning: %s never read its option%s %s", factory->name, is_one ? "" : "s",
              names.bytes);
    if (!watches_all((const struct lua_factory *)factory))
        error_set(error, "%s in the %d games that were checked", error->cause, WATCHED_GAMES_MAX);
    text_free(&names);
    return false;
}

void player_factory_add_profile(const struct player_factory *factory, struct text *out) {
    const struct lua_factory *self = (const struct lua_factory *)factory;
    if (findings_of(factory) && self->profiles)
        profile_write(&self->findings->profile, &self->script, factory->name, out);
}
