// Prints samples and chunks as the JSON of `vastmap sample` and `vastmap chunk`, a line for each.
//
//     query WORLD SEED [sample X,Z | chunk CX,CZ]...

#include "open_world.h"
#include <errno.h>
#include <inttypes.h>

static void print_text(const char *text) {
    putchar('"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') printf("\\%c", *text);
        else if ((unsigned char)*text < ' ') printf("\\u%04x", (unsigned)*text);
        else putchar(*text);
    }
    putchar('"');
}

static void print_biome(const VastmapWorldInfo *info, uint8_t id) {
    printf("\"biome\":");
    for (size_t i = 0; i < info->biome_count; i++) {
        if (info->biomes[i].id == id) print_text(info->biomes[i].name);
    }
    printf(",\"biome_id\":%d", id);
}

static void print_sample(const VastmapWorld *world, const VastmapWorldInfo *info, VastmapBlock at) {
    double value;
    must(vastmap_world_sample(world, "biome", at, &value));
    printf("{\"x\":%" PRId64 ",\"z\":%" PRId64 ",", at.x, at.z);
    print_biome(info, (uint8_t)value);
    for (size_t i = 1; i < info->layer_count; i++) {
        must(vastmap_world_sample(world, info->layers[i].name, at, &value));
        printf(",\"%s\":%.17g", info->layers[i].name, value);
    }
    puts("}");
}

static void print_chunk(const VastmapWorld *world, const VastmapWorldInfo *info,
                        VastmapChunkCoord coord) {
    VastmapChunk *handle;
    VastmapChunkInfo chunk;
    must(vastmap_world_chunk(world, coord, &handle));
    must(vastmap_chunk_info(handle, &chunk));

    printf("{\"chunk\":[%" PRId64 ",%" PRId64 "],", chunk.coord.x, chunk.coord.z);
    printf("\"size\":%" PRIu32 ",\"biomes\":[", chunk.size);
    for (uint32_t i = 0; i < chunk.size * chunk.size; i++) {
        printf("%s%d", i ? "," : "", chunk.biomes[i]);
    }
    printf("],\"plants\":[");
    for (size_t i = 0; i < chunk.plant_count; i++) {
        const VastmapPlant *plant = &chunk.plants[i];
        printf("%s{\"id\":%" PRIu32 ",\"species\":", i ? "," : "", plant->id);
        print_text(info->species[plant->species].name);
        printf(",\"x\":%.17g,\"z\":%.17g,", plant->x, plant->z);
        printf("\"size\":[%.17g,%.17g,%.17g],", plant->size[0], plant->size[1], plant->size[2]);
        printf("\"yaw\":%.17g,\"spacing\":%.17g}", plant->yaw, plant->spacing);
    }
    printf("],\"spawn_plots\":[");
    for (size_t i = 0; i < chunk.spawn_plot_count; i++) {
        const VastmapSpawnPlot *plot = &chunk.spawn_plots[i];
        printf("%s{\"plot\":[%" PRId64 ",%" PRId64 "],", i ? "," : "", plot->x, plot->z);
        print_biome(info, plot->biome);
        printf(",\"weight\":%.17g}", plot->weight);
    }
    puts("]}");
    vastmap_chunk_free(handle);
}

static bool read_pair(const char *text, int64_t *x, int64_t *z) {
    char *comma, *end;
    errno = 0;
    *x = strtoll(text, &comma, 10);
    if (comma == text || *comma != ',') return false;
    *z = strtoll(comma + 1, &end, 10);
    return end > comma + 1 && *end == '\0' && errno == 0;
}

static int usage(void) {
    fputs("usage: query WORLD SEED [sample X,Z | chunk CX,CZ]...\n", stderr);
    return 2;
}

int main(int argc, char **argv) {
    if (argc < 3 || argc % 2 == 0) return usage();
    VastmapWorld *world = open_world(argv[1], argv[2]);
    VastmapWorldInfo info;
    must(vastmap_world_info(world, &info));

    int status = 0;
    for (int i = 3; i < argc && status == 0; i += 2) {
        int64_t x, z;
        if (!read_pair(argv[i + 1], &x, &z)) status = usage();
        else if (strcmp(argv[i], "sample") == 0) print_sample(world, &info, (VastmapBlock){x, z});
        else if (strcmp(argv[i], "chunk") == 0) print_chunk(world, &info, (VastmapChunkCoord){x, z});
        else status = usage();
    }
    vastmap_world_free(world);
    return status;
}
