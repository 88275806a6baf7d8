#include "term/background.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint32_t background_guess(const char *variable) {
    const char *last = variable ? strrchr(variable, ';') : NULL;
    const long index = last ? strtol(last + 1, NULL, 10) : 0;
    const bool is_light = index == 7 || (index > 8 && index < 16);
    return SCENE_COLOUR(is_light ? 0xFFFFFF : 0) | COLOUR_DEFAULT_BACKGROUND;
}

void background_parse(const char *report, uint32_t *background) {
    char channels[3][5];
    if (sscanf(report, "%*[rgba]:%4[0-9a-fA-F]/%4[0-9a-fA-F]/%4[0-9a-fA-F]", channels[0],
               channels[1], channels[2]) != 3)
        return;
    uint32_t colour = 0;
    for (int i = 0; i < 3; i++) {
        const unsigned long full = (1ul << 4 * strlen(channels[i])) - 1;
        colour = colour << 8 | strtoul(channels[i], NULL, 16) * 255 / full;
    }
    *background = SCENE_COLOUR(colour) | COLOUR_DEFAULT_BACKGROUND;
}
