// Checks the shared library from C: bad input gives errors, and eight threads can share a world.

#include "check.h"
#include <math.h>
#include <pthread.h>

enum { THREADS = 8, SIDE = 64, SAMPLES = SIDE * SIDE };

static void bad_worlds_are_refused(VastmapWorld *good) {
    const char *typo = "format = 1\nkind = \"flat\"\n[cells]\nsise = 3\n", *latin1 = "# caf\xE9";
    VastmapWorld *world = good;
    REFUSED(vastmap_world_load("a.toml", (const uint8_t *)typo, strlen(typo), &world), BAD_WORLD,
            "a.toml:4");
    CHECK(world == NULL);
    REFUSED(vastmap_world_load("a.toml", (const uint8_t *)latin1, 6, &world), BAD_WORLD, "UTF-8");
    REFUSED(vastmap_world_load("a.toml", NULL, 6, &world), BAD_POINTER, "`bytes`");
    REFUSED(vastmap_world_preset("fl\xFF", &world), BAD_TEXT, "`name`");
    REFUSED(vastmap_world_preset("flat", NULL), BAD_POINTER, "`out`");
    uint64_t seed;
    REFUSED(vastmap_seed_parse("18446744073709551616", &seed), BAD_SEED, "out of range");
}

static void bad_fills_are_refused(const VastmapWorld *world) {
    VastmapRegion region = {.width = 4, .height = 4};
    // From the heap, where valgrind would notice a write past the end.
    uint8_t *bytes = malloc(15);
    REFUSED(vastmap_world_fill_ids(world, "biome", region, bytes, 15), SHORT_BUFFER, "needs 16");
    REFUSED(vastmap_world_fill_rgba(world, "biome", region, 0, bytes, 15), SHORT_BUFFER, "needs 64");
    REFUSED(vastmap_world_fill_ids(world, "biome", region, NULL, 16), BAD_POINTER, "`out`");
    REFUSED(vastmap_world_fill_ids(NULL, "biome", region, bytes, 15), BAD_POINTER, "`world`");
    REFUSED(vastmap_world_fill_ids(world, NULL, region, bytes, 15), BAD_POINTER, "`layer`");
    REFUSED(vastmap_world_fill_ids(world, "humidity", region, bytes, 15), BAD_LAYER, "32-bit");
    region.x = VASTMAP_WORLD_LIMIT;
    REFUSED(vastmap_world_fill_ids(world, "biome", region, bytes, 15), OUT_OF_RANGE, "2^62");
    free(bytes);
}

static void bad_updates_are_refused(const VastmapWorld *world) {
    VastmapLoader *loader;
    VastmapPopulation *population;
    VastmapChanges changes;
    VastmapPosition here = {{0, 0}, 0, 0}, nowhere = {{0, 0}, NAN, 0};
    must(vastmap_loader_new(world, 1, &loader));
    must(vastmap_population_new(world, 1, &population));
    REFUSED(vastmap_loader_update(loader, nowhere, &changes), OUT_OF_RANGE, "finite");
    REFUSED(vastmap_population_update(population, -1, here, loader), OUT_OF_RANGE, "`seconds`");
    REFUSED(vastmap_population_update(population, 1, here, NULL), BAD_POINTER, "`loader`");
    REFUSED(vastmap_population_remove(population, 7), NOT_FOUND, "id 7");
    vastmap_population_free(population);
    vastmap_loader_free(loader);
}

static void bad_questions_about_the_ground_are_refused(const VastmapWorld *world) {
    VastmapTerrain *terrain;
    VastmapLoader *loader;
    VastmapPatch *patch;
    VastmapTerrainChanges changes;
    VastmapGround ground;
    VastmapRayHit hit;
    VastmapBlock block;
    VastmapPosition here = {{0, 0}, 0, 0}, nowhere = {{0, 0}, NAN, 0}, beyond = {{0, 0}, 0, 1e300};
    VastmapTerrainSettings settings = vastmap_terrain_default_settings();
    must(vastmap_terrain_new(world, settings, &terrain));
    must(vastmap_loader_new(world, 1, &loader));
    REFUSED(vastmap_world_ground(world, nowhere, &ground), OUT_OF_RANGE, "finite");
    REFUSED(vastmap_world_ground(world, beyond, &ground), OUT_OF_RANGE, "out of the world");
    REFUSED(vastmap_world_ground(world, here, NULL), BAD_POINTER, "`out`");
    REFUSED(vastmap_loader_ground(loader, here, &ground), NOT_FOUND, "no loaded chunk");
    REFUSED(vastmap_world_cast_ray(world, (VastmapRay){here, 1, {0, NAN, 0}, 9, true}, &hit), OUT_OF_RANGE, "direction");
    REFUSED(vastmap_loader_cast_ray(loader, (VastmapRay){here, 1, {0, 1, 0}, 1e18, true}, &hit), OUT_OF_RANGE, "16384");
    REFUSED(vastmap_world_cast_ray(world, (VastmapRay){here, 1, {0, 1, 0}, 9, true}, &hit), NOT_FOUND, "nothing");
    REFUSED(vastmap_world_find_safe_place(world, here.block, UINT32_MAX, &block), OUT_OF_RANGE, "512");
    REFUSED(vastmap_world_patch(world, (VastmapPatchCoord){0, 0, 256}, &patch), OUT_OF_RANGE, "0 to 32");
    REFUSED(vastmap_world_patch(world, (VastmapPatchCoord){INT64_MAX, 0, 0}, &patch), OUT_OF_RANGE, "2^62");
    REFUSED(vastmap_world_patch_with_plants(world, (VastmapPatchCoord){0, 0, 0}, NAN, &patch), OUT_OF_RANGE, "plants");
    REFUSED(vastmap_patch_ground(NULL, here, &ground), BAD_POINTER, "`patch`");
    REFUSED(vastmap_world_set_memory_budget(world, SIZE_MAX), OUT_OF_RANGE, "budget");
    REFUSED(vastmap_terrain_update_around(terrain, NULL, 1, &changes), BAD_POINTER, "`foci`");
    REFUSED(vastmap_terrain_update_around(terrain, &here, SIZE_MAX, &changes), OUT_OF_RANGE, "1024");
    REFUSED(vastmap_terrain_prefetch(terrain, &nowhere, 1), OUT_OF_RANGE, "finite");
    REFUSED(vastmap_loader_prefetch(loader, &beyond, 1), OUT_OF_RANGE, "out of the world");
    REFUSED(vastmap_terrain_follow_edits(terrain, NULL), BAD_POINTER, "`loader`");
    REFUSED(vastmap_terrain_set_edits(terrain, NULL), BAD_POINTER, "`edits`");
    REFUSED(vastmap_terrain_patch_at(terrain, here.block, &patch), NOT_FOUND, "no patch");
    // Its workers are busy when it is freed.
    must(vastmap_terrain_update_around(terrain, &here, 1, &changes));
    vastmap_terrain_free(terrain);
    settings.view_distance = INFINITY;
    REFUSED(vastmap_terrain_new(world, settings, &terrain), OUT_OF_RANGE, "view_distance");
    CHECK(terrain == NULL);
    vastmap_loader_free(loader);
}

static void a_side_world_has_a_start_structures_and_trees(const VastmapWorld *flat) {
    VastmapWorld *world = open_world("side", "7");
    VastmapBlock start, from = {-4096, -4096}, to = {4096, 4096};
    must(vastmap_world_start(world, &start));
    size_t count;
    VastmapMarker *markers = malloc(2 * sizeof *markers);
    must(vastmap_world_markers(world, from, to, markers, 2, &count));
    CHECK(count > 2 && markers[1].radius > 0 && strchr(markers[1].name, '_'));
    REFUSED(vastmap_world_markers(world, from, to, NULL, 2, &count), BAD_POINTER, "`out`");
    free(markers);

    size_t trees = 0;
    for (int64_t x = start.x; x < start.x + 128 && trees == 0; x += 4) {
        for (VastmapBlock at = {x, start.z - 64}; at.z < start.z + 64; at.z++) {
            trees += vastmap_world_grow_sapling(world, at, NULL, 0, &count) == VASTMAP_STATUS_OK;
        }
    }
    CHECK(trees > 0);
    REFUSED(vastmap_world_grow_sapling(flat, start, NULL, 0, &count), BAD_EDIT, "no dirt");
    vastmap_world_free(world);
}

typedef struct {
    const VastmapWorld *world;
    uint32_t level;
    uint8_t ids[SAMPLES], pixels[4 * SAMPLES];
    int32_t humidity[SAMPLES];
} Survey;

static void *take_survey(void *argument) {
    Survey *survey = argument;
    const VastmapWorld *world = survey->world;
    int64_t edge = -(VASTMAP_WORLD_LIMIT >> survey->level);
    VastmapRegion region = {edge, edge, SIDE, SIDE, survey->level};
    must(vastmap_world_fill_rgba(world, "biome", region, VASTMAP_PLANTS_DOTS, survey->pixels,
                                 sizeof survey->pixels));
    must(vastmap_world_fill_ids(world, "biome", region, survey->ids, SAMPLES));
    must(vastmap_world_fill_fixed(world, "humidity", region, survey->humidity, SAMPLES));
    REFUSED(vastmap_world_fill_ids(world, "biome", region, NULL, 1), BAD_POINTER, "`out`");
    return NULL;
}

static void eight_threads_get_what_one_gets(const VastmapWorld *shared, const VastmapWorld *twin) {
    static Survey together[THREADS], alone;
    pthread_t threads[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        together[i].world = shared;
        together[i].level = i;
        CHECK(pthread_create(&threads[i], NULL, take_survey, &together[i]) == 0);
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
        alone.world = twin;
        alone.level = i;
        take_survey(&alone);
        CHECK(memcmp(alone.ids, together[i].ids, sizeof alone.ids) == 0);
        CHECK(memcmp(alone.pixels, together[i].pixels, sizeof alone.pixels) == 0);
        CHECK(memcmp(alone.humidity, together[i].humidity, sizeof alone.humidity) == 0);
    }
}

// Valgrind would report a pool of threads, which outlives the library.
static void a_shaded_map_starts_no_threads(void) {
    VastmapWorld *world = open_world("terrain", "7");
    VastmapRegion region = {.width = 2, .height = 300, .level = 4};
    static uint8_t pixels[2 * 300 * 4];
    must(vastmap_world_fill_rgba(world, "biome", region, 0, pixels, sizeof pixels));
    CHECK(pixels[sizeof pixels - 1] == 255);
    vastmap_world_free(world);
}

int main(void) {
    CHECK(vastmap_abi_version() == VASTMAP_ABI_VERSION);
    VastmapWorld *world = open_world("flat", "7"), *twin = open_world("flat", "7");
    bad_worlds_are_refused(world);
    bad_fills_are_refused(world);
    bad_updates_are_refused(world);
    bad_questions_about_the_ground_are_refused(world);
    a_side_world_has_a_start_structures_and_trees(world);
    eight_threads_get_what_one_gets(world, twin);
    a_shaded_map_starts_no_threads();

    vastmap_world_free(world);
    vastmap_world_free(twin);
    vastmap_world_free(NULL);
    vastmap_chunk_free(NULL);
    vastmap_loader_free(NULL);
    vastmap_population_free(NULL);
    vastmap_wait_for_stopped_workers();
    printf("vastmap %s passed the checks from C\n", vastmap_version());
    return 0;
}
