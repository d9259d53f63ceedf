// A game loop in C: an explorer walks far from the origin while chunks load and animals appear.
// It ends by printing the map around the explorer, one letter per biome.
//
//     walk WORLD SEED

#define _POSIX_C_SOURCE 200809L
#include "open_world.h"
#include <time.h>

enum { FRAMES_PER_SECOND = 50, SECONDS = 4, MAP_WIDTH = 72, MAP_HEIGHT = 20, MAP_LEVEL = 5 };
static const double METRES_PER_SECOND = 30;

static size_t count_plants(const VastmapChunk *const *chunks, size_t count) {
    size_t plants = 0;
    for (size_t i = 0; i < count; i++) {
        VastmapChunkInfo chunk;
        must(vastmap_chunk_info(chunks[i], &chunk));
        plants += chunk.plant_count;
    }
    return plants;
}

static void walk(const VastmapWorld *world, VastmapBlock start) {
    VastmapLoader *loader;
    VastmapPopulation *population;
    must(vastmap_loader_new(world, 2, &loader));
    must(vastmap_population_new(world, 1, &population));

    // The start is the floating origin: the game's own coordinates stay small.
    VastmapPosition explorer = {start, 0.5, 0.5};
    size_t chunks = 0, plants = 0;
    for (int frame = 1; frame <= SECONDS * FRAMES_PER_SECOND; frame++) {
        explorer.dx += METRES_PER_SECOND / FRAMES_PER_SECOND;

        // A game builds a chunk's ground and plants here, and takes them away again.
        VastmapChanges changes;
        must(vastmap_loader_update(loader, explorer, &changes));
        chunks += changes.loaded_count;
        chunks -= changes.unloaded_count;
        plants += count_plants(changes.loaded, changes.loaded_count);
        plants -= count_plants(changes.unloaded, changes.unloaded_count);

        must(vastmap_population_update(population, 1.0 / FRAMES_PER_SECOND, explorer, loader));
        if (frame % FRAMES_PER_SECOND == 0) {
            VastmapPopulationInfo life;
            must(vastmap_population_info(population, &life));
            printf("%d s: %zu chunks, %zu plants, %zu animals\n", frame / FRAMES_PER_SECOND, chunks,
                   plants, life.animal_count);
        }
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / FRAMES_PER_SECOND}, NULL);
    }
    vastmap_population_free(population);
    vastmap_loader_free(loader);
}

static void print_map(const VastmapWorld *world, VastmapBlock centre) {
    VastmapRegion region = {
        .x = (centre.x >> MAP_LEVEL) - MAP_WIDTH / 2,
        .z = (centre.z >> MAP_LEVEL) - MAP_HEIGHT / 2,
        .width = MAP_WIDTH,
        .height = MAP_HEIGHT,
        .level = MAP_LEVEL,
    };
    uint8_t ids[MAP_WIDTH * MAP_HEIGHT];
    must(vastmap_world_fill_ids(world, "biome", region, ids, sizeof ids));

    VastmapWorldInfo info;
    must(vastmap_world_info(world, &info));
    char letters[256] = {0};
    for (size_t i = 0; i < info.biome_count; i++) {
        letters[info.biomes[i].id] = (char)('a' + i % 26);
        printf("%c: %s\n", letters[info.biomes[i].id], info.biomes[i].name);
    }
    for (size_t i = 0; i < sizeof ids; i++) {
        putchar(letters[ids[i]]);
        if ((i + 1) % MAP_WIDTH == 0) putchar('\n');
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: walk WORLD SEED\n", stderr);
        return 2;
    }
    VastmapWorld *world = open_world(argv[1], argv[2]);
    VastmapBlock start = {INT64_C(1) << 60, -(INT64_C(1) << 60)};
    walk(world, start);
    print_map(world, start);
    vastmap_world_free(world);
    // Only a leak checker, or unloading the library, needs this.
    vastmap_wait_for_stopped_workers();
    return 0;
}
