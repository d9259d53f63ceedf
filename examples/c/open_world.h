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

// Free what it gives.
static inline uint8_t *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *bytes = size >= 0 ? malloc((size_t)size + 1) : NULL;
    if (!bytes || fseek(file, 0, SEEK_SET) != 0 || fread(bytes, 1, size, file) != (size_t)size) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    *length = size;
    return bytes;
}

// `name` is the path of a world file or a pack if it has a dot, and otherwise a preset.
static inline VastmapWorld *open_world(const char *name, const char *seed_text) {
    VastmapWorld *definition, *world;
    if (strchr(name, '.')) {
        size_t length;
        uint8_t *bytes = read_file(name, &length);
        must(vastmap_world_load(name, bytes, length, &definition));
        free(bytes);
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
