#include "grade/output/lookalikes.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grade/run/digest.h"

struct group {
    json_t *digests; /* for each match, the longest of the members' digests */
    json_t *labels;
    char *team;      /* of the first member; may be "" */
    bool has_others; /* some member is not of that team */
    bool is_starter;
};

struct lookalikes {
    struct group *groups;
    size_t count, capacity;
};

struct lookalikes *lookalikes_new(void) {
    return allocate(1, sizeof(struct lookalikes));
}

/* Results may come from a file, so the digests may be any JSON. */
static bool all_agree(const json_t *first, const json_t *second) {
    bool agree = json_array_size(first) == json_array_size(second);
    for (size_t i = 0; agree && i < json_array_size(first); i++) {
        const char *one = json_string_value(json_array_get(first, i));
        const char *other = json_string_value(json_array_get(second, i));
        agree = one && other && digests_agree(one, other);
    }
    return agree;
}

static void keep_longest(json_t *kept, const json_t *digests) {
    for (size_t i = 0; i < json_array_size(kept); i++) {
        json_t *digest = json_array_get(digests, i);
        if (json_string_length(digest) > json_string_length(json_array_get(kept, i)))
            json_array_set(kept, i, digest);
    }
}

/* Students who handed in together have one entry of the site's download. */
static const char *team_of(const json_t *student) {
    return result_string(student, *result_string(student, "team") ? "team" : "entry");
}

void lookalikes_add(struct lookalikes *lookalikes, const json_t *student, const char *label) {
    const json_t *digests = json_object_get(student, "moves");
    if (!json_array_size(digests))
        return;
    size_t index = 0;
    while (index < lookalikes->count && !all_agree(lookalikes->groups[index].digests, digests))
        index++;
    lookalikes->groups =
        reserve(lookalikes->groups, &lookalikes->capacity, index + 1, sizeof(struct group));
    struct group *group = &lookalikes->groups[index];
    if (index == lookalikes->count) {
        *group = (struct group){.digests = json_deep_copy(digests),
                                .labels = json_array(),
                                .team = duplicate_string(team_of(student))};
        lookalikes->count++;
    } else {
        keep_longest(group->digests, digests);
        group->has_others |= !*group->team || strcmp(team_of(student), group->team) != 0;
    }
    group->is_starter |= result_flag(student, "like_starter");
    json_array_append_new(group->labels, json_string(label));
}

json_t *lookalikes_close(struct lookalikes *lookalikes) {
    json_t *listed = json_array();
    for (size_t i = 0; i < lookalikes->count; i++) {
        struct group *group = &lookalikes->groups[i];
        if (group->has_others && !group->is_starter)
            json_array_append(listed, group->labels);
        json_decref(group->digests);
        json_decref(group->labels);
        free(group->team);
    }
    free(lookalikes->groups);
    free(lookalikes);
    return listed;
}
