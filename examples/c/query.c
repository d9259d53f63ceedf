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

static void print_layer(const VastmapWorld *world, const char *name, double value) {
    VastmapLabels known;
    must(vastmap_world_labels(world, name, &known));
    printf(",\"%s\":", name);
    for (size_t i = 0; i < known.label_count; i++) {
        if (known.labels[i].id != value) continue;
        print_text(known.labels[i].name);
        printf(",\"%s_id\":", name);
    }
    printf("%.17g", value);
}

static void print_sample(const VastmapWorld *world, const VastmapWorldInfo *info, VastmapBlock at) {
    double value;
    must(vastmap_world_sample(world, "biome", at, &value));
    printf("{\"x\":%" PRId64 ",\"z\":%" PRId64 ",", at.x, at.z);
    print_biome(info, (uint8_t)value);
    for (size_t i = 1; i < info->layer_count; i++) {
        must(vastmap_world_sample(world, info->layers[i].name, at, &value));
        print_layer(world, info->layers[i].name, value);
    }
    puts("}");
}

static void print_ids(const uint8_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) printf("%c%d", i ? ',' : '[', ids[i]);
    putchar(']');
}

static void print_numbers(const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) printf("%c%.17g", i ? ',' : '[', numbers[i]);
    putchar(']');
}

static void print_surface(const VastmapSurface *surface, size_t size) {
    size_t corners = (size + 1) * (size + 1);
    printf(",\"heights\":");
    print_numbers(surface->heights, corners);
    printf(",\"normals\":");
    for (size_t i = 0; i < corners; i++) {
        const float *normal = &surface->normals[3 * i];
        putchar(i ? ',' : '[');
        print_numbers((double[]){normal[0], normal[1], normal[2]}, 3);
    }
    printf("],\"water\":");
    print_numbers(surface->water, corners);
    for (int weights = 0; weights < 2; weights++) {
        printf(",\"blend_%s\":", weights ? "weights" : "biomes");
        for (size_t i = 0; i < size * size; i++) {
            putchar(i ? ',' : '[');
            print_ids(weights ? surface->blends[i].weights : surface->blends[i].biomes, 4);
        }
        putchar(']');
    }
    printf(",\"buildings\":[");
    for (size_t i = 0; i < surface->building_count; i++) {
        const VastmapBuilding *it = &surface->buildings[i];
        printf("%s{\"id\":%" PRIu32 ",\"kind\":\"%s\",", i ? "," : "", it->id, it->kind);
        printf("\"x\":%.17g,\"y\":%.17g,\"z\":%.17g,\"size\":", it->x, it->y, it->z);
        print_numbers(it->size, 3);
        printf(",\"yaw\":%.17g}", it->yaw);
    }
    putchar(']');
}

static void print_section(const VastmapSection *section, size_t size) {
    printf(",\"blocks\":");
    print_ids(section->blocks, size * size);
    printf(",\"structures\":[");
    for (size_t i = 0; i < section->structure_count; i++) {
        const VastmapStructure *it = &section->structures[i];
        printf("%s{\"name\":\"%s\",", i ? "," : "", it->name);
        printf("\"x\":%" PRId64 ",\"z\":%" PRId64 ",", it->at.x, it->at.z);
        printf("\"from\":[%" PRId64 ",%" PRId64 "],", it->from.x, it->from.z);
        printf("\"size\":[%" PRIu32 ",%" PRIu32 "]}", it->width, it->height);
    }
    putchar(']');
}

static void print_chunk(const VastmapWorld *world, const VastmapWorldInfo *info,
                        VastmapChunkCoord coord) {
    VastmapChunk *handle;
    VastmapChunkInfo chunk;
    must(vastmap_world_chunk(world, coord, &handle));
    must(vastmap_chunk_info(handle, &chunk));
    VastmapSurface surface;
    VastmapSection section;
    bool has_surface = vastmap_chunk_surface(handle, &surface) == VASTMAP_STATUS_OK;
    bool has_section = vastmap_chunk_section(handle, &section) == VASTMAP_STATUS_OK;

    printf("{\"chunk\":[%" PRId64 ",%" PRId64 "],", chunk.coord.x, chunk.coord.z);
    printf("\"size\":%" PRIu32 ",\"biomes\":", chunk.size);
    print_ids(chunk.biomes, (size_t)chunk.size * chunk.size);
    printf(",\"plants\":[");
    for (size_t i = 0; i < chunk.plant_count; i++) {
        const VastmapPlant *plant = &chunk.plants[i];
        printf("%s{\"id\":%" PRIu32 ",\"species\":", i ? "," : "", plant->id);
        print_text(info->species[plant->species].name);
        printf(",\"x\":%.17g,\"z\":%.17g,", plant->x, plant->z);
        printf("\"size\":[%.17g,%.17g,%.17g],", plant->size[0], plant->size[1], plant->size[2]);
        printf("\"yaw\":%.17g,\"spacing\":%.17g", plant->yaw, plant->spacing);
        if (has_surface) printf(",\"y\":%.17g", surface.plant_heights[i]);
        putchar('}');
    }
    printf("],\"spawn_plots\":[");
    for (size_t i = 0; i < chunk.spawn_plot_count; i++) {
        const VastmapSpawnPlot *plot = &chunk.spawn_plots[i];
        printf("%s{\"plot\":[%" PRId64 ",%" PRId64 "],", i ? "," : "", plot->x, plot->z);
        print_biome(info, plot->biome);
        printf(",\"weight\":%.17g}", plot->weight);
    }
    putchar(']');
    if (has_surface) print_surface(&surface, chunk.size);
    if (has_section) print_section(&section, chunk.size);
    puts("}");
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
