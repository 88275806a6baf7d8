#include "games/reversi/search/network.h"

#include "base/embed.h"

EMBED(reversi_network, "lib/games/reversi/search/network.bin");

const struct network *network_builtin(void) {
    return (const struct network *)reversi_network;
}
