/* The layout of a compiled chunk is in Lua's ldump.c, and that of an instruction in lopcodes.h. */
#include "grade/intake/outline.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/parse.h"
#include "players/lua/script.h"

_Static_assert(LUA_VERSION_NUM == 504, "this file reads Lua 5.4's bytecode");

enum { OP_LOADK = 3, OP_GETTABUP = 11, OP_GETFIELD = 14, OP_SETTABUP = 15 };
enum { HEADER_BYTES = 16 + sizeof(lua_Integer) + sizeof(lua_Number), DEBUG_LISTS = 4 };
enum {
    PIECE_BYTES = 1024,
    NAME_BYTES_MAX = 200,
    MODULES_MAX = 1000,
    FOLDERS_MAX = 8,
    BYTECODE_PER_SOURCE_BYTE = 16
};

#define SECONDS_PER_BYTE 5e-7 /* about ten times the usual cost */

struct compilation {
    const struct text *source;
    size_t given; /* bytes */
    double start, spare_seconds;
    struct text chunk;
};

struct constant {
    const char *bytes; /* NULL unless it is a string that is short enough to be a name */
    size_t length;
};

struct disassembly {
    const char *at;
    struct outline *outline;
    json_t *strings;
    bool is_indirect; /* `require` is used without a literal argument */
};

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double excess_seconds(const struct compilation *compilation) {
    return thread_seconds() - compilation->start - (double)compilation->given * SECONDS_PER_BYTE;
}

static const char *give_source(lua_State *lua, void *context, size_t *size) {
    struct compilation *compilation = context;
    if (compilation->given && excess_seconds(compilation) > compilation->spare_seconds)
        luaL_error(lua, "abandoned");
    *size = MIN(compilation->source->length - compilation->given, PIECE_BYTES);
    compilation->given += *size;
    return text_string(compilation->source) + compilation->given - *size;
}

/* A long constant is repeated in every function that uses it, so the chunk needs a limit. */
static int take_chunk(lua_State *lua, const void *bytes, size_t size, void *context) {
    struct compilation *compilation = context;
    (void)lua;
    text_add_bytes(&compilation->chunk, bytes, size);
    return compilation->chunk.length > PIECE_BYTES + BYTECODE_PER_SOURCE_BYTE * compilation->given;
}

static size_t read_size(struct disassembly *chunk) {
    size_t size = 0;
    uint8_t byte;
    do {
        byte = (uint8_t)*chunk->at++;
        size = size << 7 | (byte & 0x7F);
    } while (!(byte & 0x80));
    return size;
}

static struct constant read_constant(struct disassembly *chunk) {
    const int type = *chunk->at++ & 0x0F;
    if (type == LUA_TNUMBER)
        chunk->at += sizeof(lua_Number);
    if (type != LUA_TSTRING)
        return (struct constant){0};
    const size_t length = read_size(chunk) - 1;
    const char *bytes = chunk->at;
    chunk->at += length;
    return (struct constant){.bytes = length <= NAME_BYTES_MAX ? bytes : NULL, .length = length};
}

static void add_module(json_t *modules, struct constant name, bool is_literal) {
    char *copy = duplicate(name.bytes, name.length);
    char *path = copy + (starts_with(copy, "./") ? 2 : 0);
    if (ends_with(path, ".lua"))
        path[strlen(path) - strlen(".lua")] = '\0';
    for (char *at = path; (at = strpbrk(at, ".\\"));)
        *at = '/';
    if (*path && *path != '/' && json_object_size(modules) < MODULES_MAX)
        json_object_set_new_nocheck(modules, path, json_boolean(is_literal));
    free(copy);
}

static void add_folders(json_t *folders, struct constant string) {
    char *copy = duplicate(string.bytes, string.length), *rest = copy;
    for (char *folder; (folder = strsep(&rest, ";"));) {
        char *mark = strstr(folder, "/?");
        if (!mark || json_object_size(folders) == FOLDERS_MAX)
            continue;
        mark[1] = '\0';
        folder += starts_with(folder, "./") ? 2 : 0;
        if (*folder && *folder != '/' && !strchr(folder, '.'))
            json_object_set_new_nocheck(folders, folder, json_true());
    }
    free(copy);
}

static void add_global(json_t *globals, struct constant name) {
    char *copy = duplicate(name.bytes, name.length);
    json_object_set_new_nocheck(globals, copy, json_true());
    free(copy);
}

/* Both require "x" and pcall(require, "x") fetch `require`, and then load the constant. */
static void read_code(struct disassembly *chunk, const char *code, size_t count,
                      const struct constant *constants) {
    bool follows_require = false;
    for (size_t i = 0; i < count; i++) {
        uint32_t instruction;
        memcpy(&instruction, code + i * sizeof instruction, sizeof instruction);
        const int opcode = instruction & 0x7F;
        const bool fetches = opcode == OP_GETTABUP || opcode == OP_GETFIELD;
        struct constant operand = {0};
        if (opcode == OP_LOADK)
            operand = constants[instruction >> 15];
        else if (opcode == OP_SETTABUP)
            operand = constants[instruction >> 16 & 0xFF];
        else if (fetches)
            operand = constants[instruction >> 24];

        const bool loads_string = opcode == OP_LOADK && operand.bytes;
        const bool names_require = operand.bytes && operand.length == strlen("require") &&
                                   memcmp(operand.bytes, "require", operand.length) == 0;
        if (loads_string)
            add_module(follows_require ? chunk->outline->modules : chunk->strings, operand,
                       follows_require);
        if (loads_string)
            add_folders(chunk->outline->folders, operand);
        if (opcode == OP_SETTABUP && operand.bytes)
            add_global(chunk->outline->globals, operand);
        /* In a function with over 255 constants, a global's name is loaded like any string. */
        chunk->is_indirect |= loads_string ? names_require : follows_require;
        follows_require = fetches && names_require;
    }
}

static void read_function(struct disassembly *chunk) {
    read_size(chunk); /* the stripped file name */
    read_size(chunk); /* the first line */
    read_size(chunk); /* the last line */
    chunk->at += 3;   /* parameters, varargs and stack size */
    const size_t instructions = read_size(chunk);
    const char *code = chunk->at;
    chunk->at += instructions * sizeof(uint32_t);
    const size_t count = read_size(chunk);
    struct constant *constants = allocate(count + 1, sizeof *constants);
    for (size_t i = 0; i < count; i++)
        constants[i] = read_constant(chunk);
    read_code(chunk, code, instructions, constants);
    free(constants);
    const size_t upvalues = read_size(chunk);
    chunk->at += 3 * upvalues;
    for (size_t inner = read_size(chunk); inner > 0; inner--)
        read_function(chunk);
    chunk->at += DEBUG_LISTS; /* all empty */
}

struct outline outline_read(const char *bytes, size_t length, double *spare_seconds) {
    struct outline outline = {
        .modules = json_object(), .folders = json_object(), .globals = json_object()};
    struct script script = {0};
    script_add_file(&script, "", bytes, length);
    lua_State *lua = check_allocation(luaL_newstate());
    struct compilation compilation = {.source = &script.files[0].source,
                                      .start = thread_seconds(),
                                      .spare_seconds = *spare_seconds};
    outline.compiles = !script.files[0].read_error &&
                       lua_load(lua, give_source, &compilation, "", "t") == LUA_OK &&
                       lua_dump(lua, take_chunk, &compilation, true) == 0;
    const double excess = excess_seconds(&compilation);
    *spare_seconds -= MAX(excess, 0);
    lua_close(lua);
    script_free(&script);
    if (outline.compiles) {
        struct disassembly chunk = {.at = compilation.chunk.bytes + HEADER_BYTES,
                                    .outline = &outline,
                                    .strings = json_object()};
        read_function(&chunk);
        if (chunk.is_indirect)
            json_object_update_missing(outline.modules, chunk.strings);
        json_decref(chunk.strings);
    }
    text_free(&compilation.chunk);
    return outline;
}

bool outline_defines(const struct outline *outline, const json_t *functions) {
    const char *name;
    const json_t *value;
    json_object_foreach((json_t *)functions, name, value) {
        if (json_object_get(outline->globals, name))
            return true;
    }
    return false;
}

void outline_free(struct outline *outline) {
    json_decref(outline->modules);
    json_decref(outline->folders);
    json_decref(outline->globals);
}
