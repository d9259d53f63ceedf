// The whole loop of a 3D game, without the drawing: stream the ground, walk on it, aim, dig and teleport.
//
//     ground [WORLD]
#define _POSIX_C_SOURCE 199309L
#include "open_world.h"
#include <time.h>

typedef struct {
    VastmapLoader *loader;
    VastmapTerrain *terrain;
    VastmapPopulation *animals;
    VastmapPosition player;
    size_t meshes, pending;
} Game;

static void frame(Game *game) {
    VastmapChanges chunks;
    VastmapTerrainChanges patches;
    must(vastmap_terrain_follow_edits(game->terrain, game->loader));
    must(vastmap_loader_update_around(game->loader, &game->player, 1, &chunks));
    must(vastmap_terrain_update_around(game->terrain, &game->player, 1, &patches));
    must(vastmap_population_update_around(game->animals, 1.0 / 60, &game->player, 1, game->loader));

    game->meshes -= patches.removed_count; // An engine destroys the mesh of each of `removed` here.
    for (size_t i = 0; i < patches.added_count; i++) {
        VastmapPatchInfo patch;
        must(vastmap_patch_info(patches.added[i], &patch));
        game->meshes++; // It uploads `positions`, `triangles`, the water and the plants, and puts them at `origin`.
    }
    game->pending = patches.pending_count + chunks.pending_count;
    nanosleep(&(struct timespec){0, 2000000}, NULL);
}

static void settle(Game *game) {
    do frame(game);
    while (game->pending > 0);
}

static double height_under(Game *game, VastmapPosition at) {
    VastmapGround ground;
    must(vastmap_loader_ground(game->loader, at, &ground));
    return ground.height;
}

int main(int count, char **arguments) {
    VastmapWorld *world = open_world(count > 1 ? arguments[1] : "frontier", "42");
    must(vastmap_world_set_memory_budget(world, (size_t)192 << 20));
    VastmapTerrainSettings settings = vastmap_terrain_default_settings();
    settings.view_distance = settings.plant_distance = 200;

    Game game = {.player = {.dx = 0.5, .dz = 0.5}};
    must(vastmap_world_start(world, &game.player.block));
    must(vastmap_loader_new(world, 1, &game.loader));
    must(vastmap_terrain_new(world, settings, &game.terrain));
    must(vastmap_population_new(world, 1, &game.animals));
    settle(&game);
    for (int step = 0; step < 60; step++, frame(&game)) game.player.dx += 0.1;
    printf("%zu meshes, and the player stands at %.2f m\n", game.meshes, height_under(&game, game.player));

    // Dig where the player looks.
    VastmapRayHit hit;
    VastmapEdited edited;
    VastmapRay gaze = {game.player, height_under(&game, game.player) + 1.7, {1, -1, 0}, 20, false};
    must(vastmap_loader_cast_ray(game.loader, gaze, &hit));
    must(vastmap_loader_sculpt(game.loader, (VastmapSculpt){VASTMAP_SCULPT_LOWER, hit.position, 3, 1}, &edited));
    settle(&game);
    VastmapPatch *patch;
    VastmapGround drawn;
    must(vastmap_terrain_patch_at(game.terrain, hit.position.block, &patch));
    must(vastmap_patch_ground(patch, hit.position, &drawn));
    vastmap_patch_free(patch);
    printf("the mesh shows a pit of %.1f m\n", hit.height - drawn.height);

    // Teleport once all is ready there. The search can take seconds, so a game runs it on another thread.
    VastmapPosition target = game.player;
    target.block.x += 600;
    must(vastmap_world_find_safe_place(world, target.block, 128, &target.block));
    target.dx = target.dz = 0.5;
    must(vastmap_loader_prefetch(game.loader, &target, 1));
    must(vastmap_terrain_prefetch(game.terrain, &target, 1));
    for (bool has_chunks = false, has_patches = false; !has_chunks || !has_patches; frame(&game)) {
        must(vastmap_loader_is_ready(game.loader, target, &has_chunks));
        must(vastmap_terrain_is_ready(game.terrain, target, &has_patches));
    }
    game.player = target;
    frame(&game);
    printf("one frame after the teleport, the player stands at %.2f m\n", height_under(&game, game.player));
    must(vastmap_loader_prefetch(game.loader, NULL, 0));
    must(vastmap_terrain_prefetch(game.terrain, NULL, 0));

    vastmap_population_free(game.animals);
    vastmap_terrain_free(game.terrain);
    vastmap_loader_free(game.loader);
    vastmap_world_free(world);
    vastmap_wait_for_stopped_workers();
}
