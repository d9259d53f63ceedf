// What the C examples share: stopping at an error, and opening a world as the command line does.

#ifndef OPEN_WORLD_H
#define OPEN_WORLD_H

#include "vastmap.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void must(VastmapStatus status) {
    if (status != VASTMAP_STATUS_OK) {
        fprintf(stderr, "%s\n", vastmap_last_error());
        exit(EXIT_FAILURE);
    }
}

// `name` is the path of a world file if it ends in .toml, and otherwise a preset.
static inline VastmapWorld *open_world(const char *name, const char *seed_text) {
    VastmapWorld *definition, *world;
    const char *extension = strrchr(name, '.');
    if (extension && strcmp(extension, ".toml") == 0) {
        // One byte more than a world file may have, so that a longer one is refused and not cut.
        static uint8_t bytes[(1 << 20) + 1];
        FILE *file = fopen(name, "rb");
        size_t length = file ? fread(bytes, 1, sizeof bytes, file) : 0;
        if (!file || ferror(file)) {
            perror(name);
            exit(EXIT_FAILURE);
        }
        fclose(file);
        must(vastmap_world_load(name, bytes, length, &definition));
    } else {
        must(vastmap_world_preset(name, &definition));
    }

    uint64_t seed;
    must(vastmap_seed_parse(seed_text, &seed));
    must(vastmap_world_with_seed(definition, seed, &world));
    vastmap_world_free(definition);
    return world;
}

#endif
