// Edits from C, with each result checked: as a file, in a loader's memory, and in a game's storage.

#define _POSIX_C_SOURCE 200809L
#include "check.h"
#include <pthread.h>
#include <time.h>

// The top-left block of its chunk, so that it is the first of the chunk's biomes.
static const VastmapPosition HERE = {{INT64_C(1) << 60, -32}, 0.25, 0.5};
static const VastmapPosition AWAY = {{0, 0}, 0, 0};
static const VastmapChunkCoord HOME = {INT64_C(1) << 55, -1};

// Frees the chunk.
static uint8_t first_biome(VastmapChunk *chunk) {
    VastmapChunkInfo info;
    must(vastmap_chunk_info(chunk, &info));
    uint8_t id = info.biomes[0];
    vastmap_chunk_free(chunk);
    return id;
}

static uint8_t loaded_biome(const VastmapLoader *loader) {
    VastmapChunk *chunk;
    must(vastmap_loader_chunk(loader, HOME, &chunk));
    return first_biome(chunk);
}

// Updates until every chunk is there, and counts the errors, each of which must hold `words`.
static size_t settle(VastmapLoader *loader, VastmapPosition focus, const char *words) {
    VastmapChanges changes;
    size_t errors = 0;
    do {
        must(vastmap_loader_update(loader, focus, &changes));
        for (size_t i = 0; i < changes.error_count; i++) CHECK(strstr(changes.errors[i], words));
        errors += changes.error_count;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    } while (changes.pending_count > 0);
    return errors;
}

static void edits_come_back_from_a_file(const VastmapWorld *world, const VastmapBiome *paint) {
    VastmapEdits *edits, *read;
    must(vastmap_edits_new(world, &edits));
    must(vastmap_edits_add(edits, (VastmapEdit){VASTMAP_EDIT_BIOME, HERE, paint->name}));
    must(vastmap_edits_add(edits, (VastmapEdit){VASTMAP_EDIT_REMOVE_PLANTS, HERE, NULL}));
    must(vastmap_edits_add(edits, (VastmapEdit){VASTMAP_EDIT_PLANT, HERE, "agave"}));
    REFUSED(vastmap_edits_add(edits, (VastmapEdit){VASTMAP_EDIT_PLANT, HERE, NULL}), BAD_POINTER,
            "`name`");
    REFUSED(vastmap_edits_add(edits, (VastmapEdit){6, HERE, NULL}), OUT_OF_RANGE, "`action`");

    VastmapJson json;
    must(vastmap_edits_json(edits, &json));
    const uint8_t *bytes = (const uint8_t *)json.text;
    REFUSED(vastmap_edits_load(world, "cut.json", bytes, json.length / 2, &read), BAD_EDIT, "cut");
    must(vastmap_edits_load(world, "saved.json", bytes, json.length, &read));
    vastmap_edits_free(edits);

    size_t count;
    VastmapNames unknown;
    VastmapChunk *chunk;
    must(vastmap_edits_count(read, &count));
    must(vastmap_edits_unknown_names(read, &unknown));
    must(vastmap_edits_chunk(read, HOME, &chunk));
    CHECK(count == 3 && unknown.name_count == 0 && first_biome(chunk) == paint->id);
    vastmap_edits_free(read);
}

static void a_loader_hands_its_edits_on(const VastmapWorld *world, const VastmapBiome *paint) {
    VastmapLoader *loader;
    VastmapEdits *edits;
    VastmapEdited edited;
    VastmapEdit edit = {VASTMAP_EDIT_BIOME, HERE, paint->name};
    must(vastmap_loader_new(world, 2, &loader));
    REFUSED(vastmap_loader_edit(loader, edit, &edited), BAD_EDIT, "not loaded");
    settle(loader, HERE, "");
    must(vastmap_loader_edit(loader, edit, &edited));
    VastmapChunkInfo chunk;
    CHECK(edited.chunk_count == 1);
    must(vastmap_chunk_info(edited.chunks[0], &chunk));
    CHECK(chunk.biomes[0] == paint->id);
    must(vastmap_loader_copy_edits(loader, &edits));
    vastmap_loader_free(loader);

    must(vastmap_loader_with_edits(edits, 1, &loader));
    vastmap_edits_free(edits);
    settle(loader, HERE, "");
    CHECK(loaded_biome(loader) == paint->id);
    vastmap_loader_free(loader);
}

static void sculpting_and_paint_reach_layers_and_map_pixels(void) {
    VastmapWorld *world = open_world("terrain", "7"), *edited;
    VastmapEdits *edits;
    must(vastmap_edits_new(world, &edits));
    must(vastmap_edits_sculpt(edits, (VastmapSculpt){VASTMAP_SCULPT_FLATTEN, HERE, 4, 321}));
    must(vastmap_edits_add(edits, (VastmapEdit){VASTMAP_EDIT_BIOME, HERE, "canyons"}));
    REFUSED(vastmap_edits_sculpt(edits, (VastmapSculpt){4, HERE, 4, 1}), OUT_OF_RANGE, "`tool`");
    must(vastmap_edits_world(edits, &edited));
    vastmap_edits_free(edits);

    double height;
    uint8_t before[4], after[4];
    VastmapRegion block = {.x = HERE.block.x, .z = HERE.block.z, .width = 1, .height = 1};
    must(vastmap_world_sample(edited, "height", HERE.block, &height));
    must(vastmap_world_fill_rgba(world, "biome", block, 0, before, sizeof before));
    must(vastmap_world_fill_rgba(edited, "biome", block, 0, after, sizeof after));
    CHECK(height > 320.99 && height < 321.01 && memcmp(before, after, sizeof after) != 0);
    vastmap_world_free(edited);
    vastmap_world_free(world);
}

// A saved game with room for one chunk. Workers read it while the game's thread writes.
typedef struct {
    pthread_mutex_t lock;
    pthread_t owner;
    bool is_full;
    int loads_by_owner;
    VastmapChunkCoord coord;
    uint8_t *bytes;
    size_t length;
} SavedGame;

static bool load_chunk(void *context, VastmapChunkCoord coord, VastmapReply *reply) {
    SavedGame *game = context;
    pthread_mutex_lock(&game->lock);
    game->loads_by_owner += pthread_equal(pthread_self(), game->owner) != 0;
    if (game->bytes && coord.x == game->coord.x && coord.z == game->coord.z) {
        vastmap_reply_bytes(reply, game->bytes, game->length);
    }
    pthread_mutex_unlock(&game->lock);
    return true;
}

static bool save_chunk(void *context, VastmapChunkCoord coord, const uint8_t *bytes, size_t length,
                       VastmapReply *reply) {
    SavedGame *game = context;
    CHECK(pthread_equal(pthread_self(), game->owner));
    uint8_t *copy = game->is_full ? NULL : malloc(length);
    if (!copy) {
        vastmap_reply_error(reply, "no room");
        return false;
    }
    pthread_mutex_lock(&game->lock);
    free(game->bytes);
    game->bytes = memcpy(copy, bytes, length);
    game->length = length;
    game->coord = coord;
    pthread_mutex_unlock(&game->lock);
    return true;
}

static void a_games_storage_loses_nothing(const VastmapWorld *world, const VastmapBiome *paint) {
    SavedGame game = {.lock = PTHREAD_MUTEX_INITIALIZER, .owner = pthread_self(), .is_full = true};
    VastmapStorage storage = {&game, load_chunk, save_chunk}, half = {&game, load_chunk, NULL};
    VastmapEdit edit = {VASTMAP_EDIT_BIOME, HERE, paint->name};
    VastmapLoader *loader;
    VastmapEdited edited;
    REFUSED(vastmap_loader_with_storage(world, half, 2, &loader), BAD_POINTER, "`save`");
    must(vastmap_loader_with_storage(world, storage, 2, &loader));
    settle(loader, HERE, "");
    must(vastmap_loader_edit(loader, edit, &edited));
    // The game's own thread loads a chunk only just before it saves it.
    CHECK(game.loads_by_owner == 0);

    // A chunk that cannot be saved stays loaded.
    REFUSED(vastmap_loader_save(loader), STORAGE, "no room");
    CHECK(settle(loader, AWAY, "no room") > 0 && loaded_biome(loader) == paint->id);
    game.is_full = false;
    vastmap_loader_free(loader);

    must(vastmap_loader_with_storage(world, storage, 2, &loader));
    CHECK(settle(loader, HERE, "") == 0 && loaded_biome(loader) == paint->id);
    vastmap_loader_free(loader);

    // What cannot be read is not written over.
    game.length /= 2;
    must(vastmap_loader_with_storage(world, storage, 2, &loader));
    CHECK(settle(loader, HERE, "not an edits file") == 1 && loaded_biome(loader) != paint->id);
    REFUSED(vastmap_loader_edit(loader, edit, &edited), STORAGE, "without its stored edits");
    vastmap_loader_free(loader);
    free(game.bytes);
}

int main(void) {
    VastmapWorld *world = open_world("flat", "7");
    VastmapWorldInfo info;
    VastmapChunk *chunk;
    must(vastmap_world_info(world, &info));
    must(vastmap_world_chunk(world, HOME, &chunk));
    const VastmapBiome *other = &info.biomes[first_biome(chunk) == info.biomes[0].id];

    edits_come_back_from_a_file(world, other);
    a_loader_hands_its_edits_on(world, other);
    a_games_storage_loses_nothing(world, other);
    sculpting_and_paint_reach_layers_and_map_pixels();
    vastmap_edits_free(NULL);
    vastmap_world_free(world);
    vastmap_wait_for_stopped_workers();
    puts("edits passed the checks from C");
    return 0;
}
