// The C interface of vastmap: infinite procedural worlds, the same to the bit on every machine.
//
// - A call that can fail returns a status, and vastmap_last_error() says why. It then leaves its
//   results as they were, except that a handle becomes null.
// - A null pointer is an error, except that freeing null does nothing and an empty buffer may be
//   null. Any other pointer must be valid for its type, and for the length that comes with it.
// - Text is UTF-8 and ends in NUL. The library keeps no pointer that it is given, except those of
//   a VastmapStorage.
// - The pointer to an empty list from the library must not be read, and need not be null.
// - Free each handle once, with its own function, when no other thread is using it.
// - Structs and signatures never change. Later releases add new ones.

#ifndef VASTMAP_H
#define VASTMAP_H

// Generated from src/ffi. After a change there, run:
//     VASTMAP_WRITE_HEADER=1 cargo test --no-default-features --test suite header

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Rises only if a struct or a signature of an older header changes.
#define VASTMAP_ABI_VERSION 1

// Blocks lie within plus and minus this, 2^62, on both axes.
#define VASTMAP_WORLD_LIMIT 4611686018427387904

// The coarsest level of detail. One sample of level L stands for 2^L by 2^L blocks.
#define VASTMAP_MAX_LEVEL 40

// For `VastmapEdit`: paints the biome `name`. Its plants and animals follow. A water biome sinks
// the ground into the sea.
#define VASTMAP_EDIT_BIOME 0

// Sets a block of a side world to `name`, a label of the "block" layer.
#define VASTMAP_EDIT_BLOCK 1

// Removes the plants that stand in a block, generated or planted, and any building on it.
#define VASTMAP_EDIT_REMOVE_PLANTS 2

// Plants one of the species `name`, to the millimetre. It replaces one planted in that block.
#define VASTMAP_EDIT_PLANT 3

// Grows a tree of blocks in a side world. It needs dirt below and room above, edits included.
#define VASTMAP_EDIT_SAPLING 4

// Gives a block back to the generator.
#define VASTMAP_EDIT_RESTORE 5

// For `VastmapSculpt`: raises the ground by `amount` metres.
#define VASTMAP_SCULPT_RAISE 0

// Lowers it by `amount` metres. Ground that ends below the sea, or below a lake that it opens to, floods.
#define VASTMAP_SCULPT_LOWER 1

// Flattens it to the height `amount`, fully within half of the radius.
#define VASTMAP_SCULPT_FLATTEN 2

// Smooths it by the share `amount`, from 0 to 1.
#define VASTMAP_SCULPT_SMOOTH 3

// Quads on a side of a patch.
#define VASTMAP_PATCH_QUADS 32

// The room for a name that a struct holds itself, with its NUL.
#define VASTMAP_NAME_BYTES 32

// For `vastmap_world_fill_rgba`: the biomes in their own colours.
#define VASTMAP_PLANTS_HIDDEN 0

// Each biome tinted by the plants that cover it.
#define VASTMAP_PLANTS_TINT 1

// At levels 0 and 1, the authoritative chunks with a dot for each plant; further out, the tint.
#define VASTMAP_PLANTS_DOTS 2

// The outcome of a call. Later releases may add codes, so compare with `VASTMAP_STATUS_OK`.
enum VastmapStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    VASTMAP_STATUS_OK = 0,
    // A pointer was null, or a buffer was misaligned.
    VASTMAP_STATUS_BAD_POINTER = 1,
    // Text was not UTF-8.
    VASTMAP_STATUS_BAD_TEXT = 2,
    // A world file or preset could not be loaded, or has no start. The message lists every problem.
    VASTMAP_STATUS_BAD_WORLD = 3,
    // A seed was empty, or a number that does not fit 64 bits.
    VASTMAP_STATUS_BAD_SEED = 4,
    // The world has no such layer, or the layer holds another type of sample, or a side world was asked for its ground.
    VASTMAP_STATUS_BAD_LAYER = 5,
    // A coordinate, level, size or other number lies past its limit.
    VASTMAP_STATUS_OUT_OF_RANGE = 6,
    // A buffer is too short for its region.
    VASTMAP_STATUS_SHORT_BUFFER = 7,
    // The request was sound, but there is no such place, live animal, loaded chunk or part.
    VASTMAP_STATUS_NOT_FOUND = 8,
    // The system refused to start a thread.
    VASTMAP_STATUS_NO_THREAD = 9,
    // A bug in vastmap. Free the edits, loader or population that the call was changing.
    VASTMAP_STATUS_INTERNAL = 10,
    // An edit cannot be made, or edits cannot be read.
    VASTMAP_STATUS_BAD_EDIT = 11,
    // The game's own storage has failed.
    VASTMAP_STATUS_STORAGE = 12,
    // The world has no biome, marker or parameter of that name.
    VASTMAP_STATUS_BAD_NAME = 13,
    // A formula that was given to a search has a fault. The message points at it.
    VASTMAP_STATUS_BAD_FORMULA = 14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum VastmapStatus VastmapStatus;
#else
typedef int32_t VastmapStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a layer stores one sample.
enum VastmapEncoding
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A `uint8_t` that names something, such as a biome. Read it with `vastmap_world_fill_ids`.
    VASTMAP_ENCODING_ID = 0,
    // An `int32_t`, to be multiplied by `scale`. Read it with `vastmap_world_fill_fixed`.
    VASTMAP_ENCODING_FIXED = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum VastmapEncoding VastmapEncoding;
#else
typedef uint32_t VastmapEncoding;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A square of blocks with everything that stands on it. Any number of threads may read one.
typedef struct VastmapChunk VastmapChunk;

// What has been changed in one world with one seed. Any number of threads may read one at once,
// but `vastmap_edits_add` and `vastmap_edits_sculpt` need it alone.
typedef struct VastmapEdits VastmapEdits;

// The features of an area, or the one that a search has found. Any number of threads may read them.
typedef struct VastmapFeatures VastmapFeatures;

// Makes the chunks around a focus on worker threads. Use it from one thread at a time.
typedef struct VastmapLoader VastmapLoader;

// A mesh of the ground, with its water and what stands on it. Any number of threads may read one.
typedef struct VastmapPatch VastmapPatch;

// Spawns, moves and removes animals. Use it from one thread at a time.
typedef struct VastmapPopulation VastmapPopulation;

// What a storage's callback answers through. It is valid during that callback.
typedef struct VastmapReply VastmapReply;

// The roads of an area. Any number of threads may read them.
typedef struct VastmapRoads VastmapRoads;

// A streamer: it says which patches to draw, and makes them on worker threads. Use it from one thread at a time.
typedef struct VastmapTerrain VastmapTerrain;

// A checked world file and a seed. Any number of threads may use one at once.
typedef struct VastmapWorld VastmapWorld;

// A chunk's place: its top-left block divided by the chunk size.
typedef struct VastmapChunkCoord {
    int64_t x;
    int64_t z;
} VastmapChunkCoord;

// One square metre of the world. `x` grows to the right and `z` down the map.
typedef struct VastmapBlock {
    int64_t x;
    int64_t z;
} VastmapBlock;

// One plant, rock or other fixed thing.
typedef struct VastmapPlant {
    // Unique within its chunk, and the same on every run. Its top bit is set if an edit planted it.
    uint32_t id;
    // An index into the world's `species`.
    uint32_t species;
    // Metres from the chunk's left edge.
    double x;
    // Metres from the chunk's top edge.
    double z;
    // Width, height and depth in metres.
    double size[3];
    // Radians, from +x toward +z.
    double yaw;
    // No other generated plant is closer than this many metres.
    double spacing;
} VastmapPlant;

// A plot on which animals can appear.
typedef struct VastmapSpawnPlot {
    // Its top-left block divided by the plot size. The pair is its identity.
    int64_t x;
    int64_t z;
    // The sum of its biome's animal weights.
    double weight;
    // The id of its biome.
    uint8_t biome;
} VastmapSpawnPlot;

// What a chunk holds. Every pointer in it is valid as long as that chunk.
typedef struct VastmapChunkInfo {
    struct VastmapChunkCoord coord;
    // The top-left block.
    struct VastmapBlock origin;
    // size * size biome ids, row by row, after small patches were removed.
    const uint8_t *biomes;
    // In order of id.
    const struct VastmapPlant *plants;
    size_t plant_count;
    // Row by row.
    const struct VastmapSpawnPlot *spawn_plots;
    size_t spawn_plot_count;
    // Blocks on a side.
    uint32_t size;
} VastmapChunkInfo;

// One of the places that a world file scatters, such as a village.
typedef struct VastmapPlace {
    // Its name under `[places]`.
    const char *kind;
    // Its own name, which is empty in a world without `[names]`.
    const char *name;
    // Its kind's `data`.
    const char *data;
    // Its centre.
    struct VastmapBlock at;
    // Within this many blocks of that, no plant is generated but those that it scatters.
    uint32_t radius;
    // How many of its species it scatters, if all of them find room.
    uint32_t richness;
} VastmapPlace;

// The part of a road, or of a place's street, that runs through a chunk.
typedef struct VastmapRoadPiece {
    // Its name under `[roads]`, or "street".
    const char *kind;
    // Three numbers for each point of its middle line: metres from the chunk's left and top edges, and
    // the height of its surface. The ends may lie a little outside, where the next pieces begin.
    const double *points;
    size_t point_count;
    // In metres.
    double width;
    // A bridge is a piece of its own.
    bool is_bridge;
} VastmapRoadPiece;

// One building of a city or a place.
typedef struct VastmapBuilding {
    // What it is, such as "house", or its name under `[styles]`.
    char kind[VASTMAP_NAME_BYTES];
    // Metres from the chunk's left edge to its centre.
    double x;
    // The height of the lowest ground under it.
    double y;
    // Metres from the chunk's top edge to its centre.
    double z;
    // Width, height and depth in metres.
    double size[3];
    // Radians, from +x toward +z.
    double yaw;
    // Unique within its chunk, and the same on every run.
    uint32_t id;
} VastmapBuilding;

// What is built in a chunk. Every pointer in it is valid as long as that chunk.
typedef struct VastmapChunkFeatures {
    // Those whose centres lie in it.
    const struct VastmapPlace *places;
    size_t place_count;
    const struct VastmapRoadPiece *roads;
    size_t road_count;
    // In order of id, in a world with or without relief.
    const struct VastmapBuilding *buildings;
    size_t building_count;
} VastmapChunkFeatures;

// Something built of blocks, such as a temple.
typedef struct VastmapStructure {
    // What it is, such as "portal_temple".
    char name[VASTMAP_NAME_BYTES];
    // Its centre, as a block of the world.
    struct VastmapBlock at;
    // The top-left block of a rectangle that holds all that it changes.
    struct VastmapBlock from;
    uint32_t width;
    uint32_t height;
} VastmapStructure;

// A chunk's blocks and structures. Every pointer in it is valid as long as that chunk.
typedef struct VastmapSection {
    // size * size block ids, row by row. The labels of the "block" layer name them.
    const uint8_t *blocks;
    // Those whose centres lie in the chunk. Their blocks can reach into other chunks.
    const struct VastmapStructure *structures;
    size_t structure_count;
} VastmapSection;

// The four biomes that have most of a say in a block, the strongest first.
typedef struct VastmapBlend {
    // A biome with no weight repeats the first.
    uint8_t biomes[4];
    // They add up to 255.
    uint8_t weights[4];
} VastmapBlend;

// A chunk's ground, and what is built on it. Every pointer in it is valid as long as that chunk.
typedef struct VastmapSurface {
    // (size + 1) * (size + 1) metres above sea level, row by row. The last row and column are the
    // neighbours' first, so that meshes meet.
    const double *heights;
    // Three numbers for each height: a unit vector along x, upward and along z.
    const float *normals;
    // The depth of water over each height in metres.
    const double *water;
    // size * size, row by row.
    const struct VastmapBlend *blends;
    // For each of the chunk's `plants`, the height of the ground or water that it stands on.
    const double *plant_heights;
    // In order of id.
    const struct VastmapBuilding *buildings;
    size_t building_count;
} VastmapSurface;

// A point `dx` and `dz` metres from a block's top-left corner. Results keep both from 0 to below 1.
// Arguments may have any finite offset, so a game can pass its floating origin and a local place.
typedef struct VastmapPosition {
    struct VastmapBlock block;
    double dx;
    double dz;
} VastmapPosition;

// One change to a world.
typedef struct VastmapEdit {
    // One of `VASTMAP_EDIT_*`.
    uint32_t action;
    // The edit is to the block that holds this point.
    struct VastmapPosition at;
    // Of the biome, block or species. The other actions do not read it, so it may be null.
    const char *name;
} VastmapEdit;

// One touch of a soft brush on the ground of a world with relief. It fades toward its edge.
typedef struct VastmapSculpt {
    // One of `VASTMAP_SCULPT_*`.
    uint32_t tool;
    struct VastmapPosition at;
    // In metres, from 0.5. A loader takes up to 64.
    double radius;
    double amount;
} VastmapSculpt;

// The text of an edits file. It is valid until its edits are changed or freed.
typedef struct VastmapJson {
    const char *text;
    // In bytes, without the NUL that follows.
    size_t length;
} VastmapJson;

// Names in order. They are valid until their edits are changed or freed.
typedef struct VastmapNames {
    const char *const *names;
    size_t name_count;
} VastmapNames;

// A city, a structure, a place, or something that the land has, such as a summit.
typedef struct VastmapFeature {
    // A marker's name, such as "village", or else "summit", "river", "lake", "bay", "sea" or "region".
    const char *kind;
    // Its own name, which is empty in a world without `[names]`.
    const char *name;
    // Its kind's `data`.
    const char *data;
    // Its centre, or the middle of a river's course.
    struct VastmapBlock at;
    // A summit's height in metres, and otherwise 0.
    double height;
    // About how many blocks it reaches from `at`.
    uint32_t radius;
    // How many of its species a place scatters.
    uint32_t richness;
} VastmapFeature;

// A list of features. It is valid as long as the `VastmapFeatures` that it came from.
typedef struct VastmapFeatureList {
    const struct VastmapFeature *features;
    size_t feature_count;
} VastmapFeatureList;

// A place that `vastmap_world_find` found.
typedef struct VastmapFound {
    // A block whose sample has the biome or where the formula holds, or the centre of the marker.
    struct VastmapBlock at;
    // In blocks, in a straight line from where the search began.
    double distance;
    // How many blocks apart the samples were, at most. At 1, nothing is nearer. Otherwise a nearer
    // patch may lie between them.
    uint64_t resolution;
} VastmapFound;

// The ground at one point, on the triangles of a mesh.
typedef struct VastmapGround {
    // Metres above sea level. It is zero in a world without relief.
    double height;
    // The triangle's unit normal: along x, upward, and along z.
    double normal[3];
    // The depth of the water over it in metres, which is zero on dry land.
    double water;
    // The id of its biome.
    uint8_t biome;
} VastmapGround;

// A line from a point.
typedef struct VastmapRay {
    struct VastmapPosition from;
    // How high it begins, in metres above sea level, within plus and minus 1,000 km.
    double height;
    // Along x, upward, and along z. It may have any length but zero.
    double direction[3];
    // How far it goes, up to 16,384 m.
    double reach;
    // Whether it stops at the surface of water, from above or below.
    bool hits_water;
} VastmapRay;

// Where a ray ended.
typedef struct VastmapRayHit {
    struct VastmapPosition position;
    // Metres above sea level.
    double height;
    // Metres along the ray. It is zero for one that begins under the ground.
    double distance;
    // The triangle's unit normal, which points upward.
    double normal[3];
    // The id of the biome there.
    uint8_t biome;
    // Whether it met water, and not the ground.
    bool is_water;
} VastmapRayHit;

// Where a loader keeps the edits of chunks that are not loaded: some text for each edited chunk.
//
// A callback returns false if it has failed. It must not throw, jump out or call its own loader.
// `load` can run during `save`, and during itself. Neither runs once the loader has been freed.
typedef struct VastmapStorage {
    // Passed to both callbacks as it is. It may be null.
    void *context;
    // Passes what was last saved for a chunk, if anything was, to `vastmap_reply_bytes`.
    // The loader's worker threads call it, several at once, for every chunk that they make and for its
    // neighbours, whose edits reach into it. It is also called just
    // before each `save`, on the same thread, to keep what another loader has saved meanwhile.
    bool (*load)(void *context, struct VastmapChunkCoord coord, struct VastmapReply *reply);
    // Replaces what is saved for a chunk with `length` bytes, which are valid during the call.
    // It runs inside `vastmap_loader_update`, `vastmap_loader_save` and `vastmap_loader_free`,
    // on their caller's thread, for chunks whose edits have changed.
    bool (*save)(void *context,
                 struct VastmapChunkCoord coord,
                 const uint8_t *bytes,
                 size_t length,
                 struct VastmapReply *reply);
} VastmapStorage;

// What one update did. The loader owns the lists and what is in them, until its next update.
typedef struct VastmapChanges {
    // At most `streaming.chunks_per_frame` for each focus, the most urgent first.
    const struct VastmapChunk *const *loaded;
    size_t loaded_count;
    // The chunks that left the range. Their edits have been saved.
    const struct VastmapChunk *const *unloaded;
    size_t unloaded_count;
    // The chunks in range that have not been handed over yet, the most urgent first.
    const struct VastmapChunkCoord *pending;
    size_t pending_count;
    // What the storage failed to do. A chunk that could not be saved stays loaded, and is tried
    // again. One whose edits could not be read comes as it was generated, and takes no edit.
    const char *const *errors;
    size_t error_count;
} VastmapChanges;

// The chunks that one edit changed, as they are now. The loader owns them, until its next edit.
typedef struct VastmapEdited {
    const struct VastmapChunk *const *chunks;
    size_t chunk_count;
} VastmapEdited;

// A place that is worth showing from afar, such as a city, a structure or a world file's village.
typedef struct VastmapMarker {
    // What it is, such as "city".
    char name[VASTMAP_NAME_BYTES];
    // Its centre.
    struct VastmapBlock at;
    // How many blocks it reaches from there, at most.
    uint32_t radius;
} VastmapMarker;

// A named number that a world's formulas use.
typedef struct VastmapParameter {
    const char *name;
    // What it is for, in the designer's words; "" if the file does not say.
    const char *about;
    double value;
    // The least and the most that it can be set to; infinite where the file gives none.
    double min;
    double max;
} VastmapParameter;

// A world's parameters. They are valid until that world is freed.
typedef struct VastmapParameters {
    const struct VastmapParameter *parameters;
    size_t parameter_count;
} VastmapParameters;

// A new value for one parameter.
typedef struct VastmapParameterValue {
    const char *name;
    double value;
} VastmapParameterValue;

// A patch's place: its top-left block divided by its size. One of level L has quads of 2^L blocks.
typedef struct VastmapPatchCoord {
    int64_t x;
    int64_t z;
    // From 0, the finest, to 32.
    uint32_t level;
} VastmapPatchCoord;

// A plant that stands on a patch.
typedef struct VastmapFarPlant {
    // Its id in the chunk that holds it.
    uint32_t id;
    // An index into the world's `species`.
    uint32_t species;
    // Metres from the patch's left edge, above sea level, and from its top edge.
    float position[3];
    // Its height once the patch has morphed.
    float morph_height;
    // Width, height and depth in metres.
    float size[3];
    // Radians, from +x toward +z.
    float yaw;
} VastmapFarPlant;

// What a patch holds. Every pointer in it is valid as long as that patch.
//
// The lists of vertices are parallel. The first 33 * 33 run row by row, and the rest are the hem of a skirt,
// which hides the step to a neighbour of another level.
typedef struct VastmapPatchInfo {
    struct VastmapPatchCoord coord;
    // The top-left block, from which all positions count.
    struct VastmapBlock origin;
    // Metres on a side.
    double size;
    // Three numbers for each vertex: metres from the left edge, above sea level, and from the top edge.
    const float *positions;
    // Three numbers for each vertex: a unit vector for smooth shading.
    const float *normals;
    // The heights that put each vertex on the triangles of the next coarser level.
    const float *morph_heights;
    const struct VastmapBlend *blends;
    // How much of the ground around each vertex is road, from 0 to 255.
    const uint8_t *roads;
    // Four bytes for each vertex: red, green and blue in sRGB, and 255.
    const uint8_t *colors;
    size_t vertex_count;
    // Three indices for each triangle, anticlockwise from outside. Every patch has the same. The first
    // 2,048 triangles are the ground's, and the rest the skirt's.
    const uint16_t *triangles;
    size_t triangle_count;
    // Like `positions`, for 33 * 33 vertices, or for none in a dry patch.
    const float *water_positions;
    const float *water_morph_heights;
    size_t water_vertex_count;
    const uint16_t *water_triangles;
    size_t water_triangle_count;
    const struct VastmapFarPlant *plants;
    size_t plant_count;
    // Over level 0, `y` is the mesh's height at a building's centre.
    const struct VastmapBuilding *buildings;
    size_t building_count;
    const struct VastmapRoadPiece *bridges;
    size_t bridge_count;
} VastmapPatchInfo;

// How one animal stands.
typedef struct VastmapPose {
    // The height of the ground under it, or of the water that it swims in.
    double height;
    // The unit normal of that surface: along x, upward, and along z.
    double normal[3];
} VastmapPose;

// One for each of a population's `animals`, and valid as long as those.
typedef struct VastmapPoses {
    const struct VastmapPose *poses;
    size_t pose_count;
} VastmapPoses;

// One live animal.
typedef struct VastmapAnimal {
    // Never reused by its population.
    uint64_t id;
    struct VastmapPosition position;
    // The way it faces, in radians from +x toward +z.
    double heading;
    // Width, height and depth in metres. It faces along its width.
    double size[3];
    // The chunk that spawned it.
    struct VastmapChunkCoord home;
    // An index into the world's `species`.
    uint32_t species;
    // Whether it stays however far the explorer goes.
    bool persistent;
    // False while it rests.
    bool walking;
} VastmapAnimal;

// A population's animals and rules. Distances are in metres from the explorer.
typedef struct VastmapPopulationInfo {
    // Oldest first. Valid until the next call that changes or frees the population.
    const struct VastmapAnimal *animals;
    size_t animal_count;
    // Animals appear between these two distances.
    double spawn_min;
    double spawn_max;
    // They vanish beyond this one.
    double despawn;
    uint32_t max_alive;
    uint32_t max_per_chunk;
} VastmapPopulationInfo;

// A road between two places.
typedef struct VastmapRoad {
    // Its name under `[roads]`.
    const char *kind;
    // Its own name, which is empty in a world without `[names]`.
    const char *name;
    // Its kind's `data`.
    const char *data;
    // The centre of the place where it begins.
    struct VastmapBlock from;
    // The centre of the place where it ends.
    struct VastmapBlock to;
    // In metres.
    double width;
    // Three numbers for each point of its middle line: metres east and south of the top-left corner of
    // the block `from`, and the height of its surface.
    const double *points;
    size_t point_count;
    // Two numbers for each bridge: the indices of the points at which it begins and ends.
    const size_t *bridges;
    size_t bridge_count;
} VastmapRoad;

// A list of roads. It is valid as long as the `VastmapRoads` that it came from.
typedef struct VastmapRoadList {
    const struct VastmapRoad *roads;
    size_t road_count;
} VastmapRoadList;

// One block of a tree.
typedef struct VastmapTreeBlock {
    struct VastmapBlock at;
    // An id of the "block" layer.
    uint8_t block;
} VastmapTreeBlock;

// How much ground a streamer shows. Start from `vastmap_terrain_default_settings`.
typedef struct VastmapTerrainSettings {
    // The ground reaches at least this far from each focus, from 100 m to 1,000 km.
    double view_distance;
    // The finest mesh reaches this far, from 96 to 1,024 m, and each coarser level twice as far.
    double detail_distance;
    // Plants, buildings and bridges reach at least this far, up to 4 km, or 0 for none.
    double plant_distance;
    // Shorter plants are left out.
    double min_plant_height;
    // One update adds about this many patches at most, from 4.
    uint32_t patches_per_update;
    // Its threads, from 1 to 64.
    uint32_t workers;
} VastmapTerrainSettings;

// What one update did. Apply both lists in the same frame, `removed` first: a patch that an edit has changed
// is in both. The streamer owns the lists and what is in them, until its next update.
typedef struct VastmapTerrainChanges {
    const struct VastmapPatchCoord *removed;
    size_t removed_count;
    const struct VastmapPatch *const *added;
    size_t added_count;
    // About how many patches the foci still wait for.
    size_t pending_count;
} VastmapTerrainChanges;

// The distances from the nearest focus, along the ground, between which vertices should slide to their morph heights.
typedef struct VastmapMorphRange {
    double start;
    double end;
} VastmapMorphRange;

// One named value per sample.
typedef struct VastmapLayer {
    const char *name;
    // The unit of scaled values; "" when they have none.
    const char *unit;
    // What one step of a stored sample is worth.
    double scale;
    // Bounds on the scaled values in this world.
    double least;
    double most;
    VastmapEncoding encoding;
    // The levels of detail at which the layer has data, both included. Coarser ones hold one value.
    uint32_t first_level;
    uint32_t last_level;
} VastmapLayer;

// A kind of place.
typedef struct VastmapBiome {
    const char *name;
    // Free text from the world file, such as the path of a scene.
    const char *data;
    // What the `biome` layer and chunks hold. Ids may have gaps, so this is no index.
    uint8_t id;
    // Red, green and blue, in sRGB.
    uint8_t color[3];
} VastmapBiome;

// A kind of plant or animal.
typedef struct VastmapSpecies {
    const char *name;
    // How the map draws it, such as "conifer" or "deer".
    const char *shape;
    // Free text from the world file, such as the path of a scene.
    const char *data;
    // Width, height and depth in metres.
    double smallest[3];
    double largest[3];
    // An animal's walking speed in metres per second.
    double speed;
    // Red, green and blue, in sRGB.
    uint8_t color[3];
    bool is_animal;
} VastmapSpecies;

// What a world holds. Every pointer in it is valid until that world is freed.
typedef struct VastmapWorldInfo {
    // The name of its generator, such as "flat".
    const char *kind;
    uint64_t seed;
    // Blocks on a side of a chunk.
    uint32_t chunk_size;
    // Blocks on a side of a plot.
    uint32_t plot_size;
    // The first is "biome".
    const struct VastmapLayer *layers;
    size_t layer_count;
    // In order of id.
    const struct VastmapBiome *biomes;
    size_t biome_count;
    // In order of name.
    const struct VastmapSpecies *species;
    size_t species_count;
    // What its markers can be called, such as "city".
    const char *const *marker_names;
    size_t marker_name_count;
} VastmapWorldInfo;

// What one id stands for, in a layer of ids other than "biome".
typedef struct VastmapLabel {
    const char *name;
    uint8_t id;
    // Red, green and blue, in sRGB.
    uint8_t color[3];
} VastmapLabel;

// A layer's labels in order of id. They are valid until their world is freed.
typedef struct VastmapLabels {
    const struct VastmapLabel *labels;
    size_t label_count;
} VastmapLabels;

// A rectangle of samples at one level of detail, at most 65,536 a side.
typedef struct VastmapRegion {
    // The index of the leftmost sample: its block divided by 2^level, rounded down.
    int64_t x;
    // The index of the topmost sample.
    int64_t z;
    uint32_t width;
    uint32_t height;
    uint32_t level;
} VastmapRegion;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `VASTMAP_ABI_VERSION` that the library was built with.
uint32_t vastmap_abi_version(void);

// The library's release, such as "0.1.0". The text lives as long as the library.
const char *vastmap_version(void);

// Makes a chunk on the calling thread.
VastmapStatus vastmap_world_chunk(const struct VastmapWorld *world,
                                  struct VastmapChunkCoord coord,
                                  struct VastmapChunk **out);

// Gives a chunk's biomes, plants and spawn plots.
VastmapStatus vastmap_chunk_info(const struct VastmapChunk *chunk, struct VastmapChunkInfo *out);

// Gives a chunk's places, pieces of roads and buildings.
VastmapStatus vastmap_chunk_features(const struct VastmapChunk *chunk,
                                     struct VastmapChunkFeatures *out);

// Gives a chunk's blocks and structures, or `VASTMAP_STATUS_NOT_FOUND` in a world without them.
VastmapStatus vastmap_chunk_section(const struct VastmapChunk *chunk, struct VastmapSection *out);

// Gives a chunk's heights, water, blends and buildings, or `VASTMAP_STATUS_NOT_FOUND` in a world
// without relief.
VastmapStatus vastmap_chunk_surface(const struct VastmapChunk *chunk, struct VastmapSurface *out);

// Frees a chunk from `vastmap_world_chunk`, `vastmap_edits_chunk` or `vastmap_loader_chunk`.
void vastmap_chunk_free(struct VastmapChunk *chunk);

// Makes a world's edits, with none in them yet.
VastmapStatus vastmap_edits_new(const struct VastmapWorld *world, struct VastmapEdits **out);

// Loads the bytes of an edits file, in UTF-8 or UTF-16. `file_name` only labels the messages.
// A file that was made for another kind or seed is refused.
VastmapStatus vastmap_edits_load(const struct VastmapWorld *world,
                                 const char *file_name,
                                 const uint8_t *bytes,
                                 size_t length,
                                 struct VastmapEdits **out);

// Makes one edit. It is refused if the world has no such name, or past 4,000,000 edits.
VastmapStatus vastmap_edits_add(struct VastmapEdits *edits, struct VastmapEdit edit);

// Sculpts the ground once. It is refused in a world without relief.
VastmapStatus vastmap_edits_sculpt(struct VastmapEdits *edits, struct VastmapSculpt sculpt);

// Makes a second world, which has these edits in every layer, map pixel, search and chunk. It is quick,
// and later changes to the edits leave it as it is.
VastmapStatus vastmap_edits_world(const struct VastmapEdits *edits,
                                  struct VastmapWorld **out);

// How many there are. A cell counts once for each sort of edit that it has.
VastmapStatus vastmap_edits_count(const struct VastmapEdits *edits, size_t *out);

// Gives the text of an edits file. Equal edits give equal text.
VastmapStatus vastmap_edits_json(const struct VastmapEdits *edits, struct VastmapJson *out);

// Gives the biomes, blocks and species that edits name and the world lacks. Those edits are kept,
// and do nothing.
VastmapStatus vastmap_edits_unknown_names(const struct VastmapEdits *edits,
                                          struct VastmapNames *out);

// Makes a chunk of the edits' world on the calling thread, and applies them to it.
VastmapStatus vastmap_edits_chunk(const struct VastmapEdits *edits,
                                  struct VastmapChunkCoord coord,
                                  struct VastmapChunk **out);

// Frees edits. The chunks and loaders made from them go on working.
void vastmap_edits_free(struct VastmapEdits *edits);

// Finds the features in a rectangle of blocks, both corners included. It can take seconds.
VastmapStatus vastmap_world_features(const struct VastmapWorld *world,
                                     struct VastmapBlock from,
                                     struct VastmapBlock to,
                                     struct VastmapFeatures **out);

// Finds the nearest feature with a name, at most `within` blocks from a block. The list is empty if
// there is none. Case and accents do not count, and one whole word will do. It can take seconds.
VastmapStatus vastmap_world_find_name(const struct VastmapWorld *world,
                                      const char *name,
                                      struct VastmapBlock from,
                                      uint64_t within,
                                      struct VastmapFeatures **out);

// Lends the features.
VastmapStatus vastmap_features_list(const struct VastmapFeatures *features,
                                    struct VastmapFeatureList *out);

// Frees the features, and what they lent.
void vastmap_features_free(struct VastmapFeatures *features);

// Finds the nearest biome or marker with a name, at most `within` blocks from a block, or gives
// `VASTMAP_STATUS_NOT_FOUND`. A name that is both, as "city" is, means the marker. It can take
// seconds.
VastmapStatus vastmap_world_find(const struct VastmapWorld *world,
                                 const char *name,
                                 struct VastmapBlock from,
                                 uint64_t within,
                                 struct VastmapFound *out);

// Finds the nearest block where a formula is above 0, as `vastmap_world_find` finds a biome. The
// formula can read all that a field can, as in "iron > 0.5 and slope < 20".
VastmapStatus vastmap_world_find_where(const struct VastmapWorld *world,
                                       const char *formula,
                                       struct VastmapBlock from,
                                       uint64_t within,
                                       struct VastmapFound *out);

// The ground at a point, on the finest mesh. In a new area it can take seconds. A side world gives
// `VASTMAP_STATUS_BAD_LAYER`.
VastmapStatus vastmap_world_ground(const struct VastmapWorld *world,
                                   struct VastmapPosition at,
                                   struct VastmapGround *out);

// The same from a loaded chunk, or `VASTMAP_STATUS_NOT_FOUND`. It never waits.
VastmapStatus vastmap_loader_ground(const struct VastmapLoader *loader,
                                    struct VastmapPosition at,
                                    struct VastmapGround *out);

// The first hit on the finest mesh or its water, or `VASTMAP_STATUS_NOT_FOUND`. It makes all the ground
// that the ray passes over.
VastmapStatus vastmap_world_cast_ray(const struct VastmapWorld *world,
                                     struct VastmapRay ray,
                                     struct VastmapRayHit *out);

// The same in the loaded chunks. It never waits, and passes over those that are missing.
VastmapStatus vastmap_loader_cast_ray(const struct VastmapLoader *loader,
                                      struct VastmapRay ray,
                                      struct VastmapRayHit *out);

// The nearest block within up to 512 that is dry, no steeper than 20 degrees and clear of trees and buildings,
// or `VASTMAP_STATUS_NOT_FOUND`. In a side world it is the block for a player's feet.
VastmapStatus vastmap_world_find_safe_place(const struct VastmapWorld *world,
                                            struct VastmapBlock around,
                                            uint32_t within,
                                            struct VastmapBlock *out);

// Starts a loader with 1 to 64 worker threads. It keeps its edits in memory.
VastmapStatus vastmap_loader_new(const struct VastmapWorld *world,
                                 uint32_t workers,
                                 struct VastmapLoader **out);

// Starts a loader of the edits' world, which begins with its own copy of them in memory.
VastmapStatus vastmap_loader_with_edits(const struct VastmapEdits *edits,
                                        uint32_t workers,
                                        struct VastmapLoader **out);

// Starts a loader that keeps its edits in the game's own storage, which must outlive it.
VastmapStatus vastmap_loader_with_storage(const struct VastmapWorld *world,
                                          struct VastmapStorage storage,
                                          uint32_t workers,
                                          struct VastmapLoader **out);

// Call once a frame. It never waits for a chunk.
VastmapStatus vastmap_loader_update(struct VastmapLoader *loader,
                                    struct VastmapPosition focus,
                                    struct VastmapChanges *out);

// The same for up to 1,024 players, in a steady order. It keeps the chunks around every one of them.
VastmapStatus vastmap_loader_update_around(struct VastmapLoader *loader,
                                           const struct VastmapPosition *foci,
                                           size_t count,
                                           struct VastmapChanges *out);

// Makes the chunks around some places without handing them over, as before a teleport. They are kept until the
// next call. A `count` of 0 cancels that work at once.
VastmapStatus vastmap_loader_prefetch(struct VastmapLoader *loader,
                                      const struct VastmapPosition *places,
                                      size_t count);

// Whether every chunk that a focus at a point would load had been made by the last update.
VastmapStatus vastmap_loader_is_ready(const struct VastmapLoader *loader,
                                      struct VastmapPosition at,
                                      bool *out);

// Gives the caller its own handle to a loaded chunk, or `VASTMAP_STATUS_NOT_FOUND`. Later edits
// leave that chunk as it is.
VastmapStatus vastmap_loader_chunk(const struct VastmapLoader *loader,
                                   struct VastmapChunkCoord coord,
                                   struct VastmapChunk **out);

// Edits loaded chunks. An edit that reaches into a chunk that is not loaded is refused whole.
VastmapStatus vastmap_loader_edit(struct VastmapLoader *loader,
                                  struct VastmapEdit edit,
                                  struct VastmapEdited *out);

// Sculpts loaded chunks, as `vastmap_loader_edit` edits them.
VastmapStatus vastmap_loader_sculpt(struct VastmapLoader *loader,
                                    struct VastmapSculpt sculpt,
                                    struct VastmapEdited *out);

// Saves every edit to the loader's storage now. It tries every chunk, and gives the first failure.
VastmapStatus vastmap_loader_save(struct VastmapLoader *loader);

// Gives the caller a copy of all the edits of a loader that keeps them in memory, as for a saved
// game. One with the game's own storage gives `VASTMAP_STATUS_NOT_FOUND`.
VastmapStatus vastmap_loader_copy_edits(struct VastmapLoader *loader, struct VastmapEdits **out);

// Frees a loader, without waiting for the chunks that its workers are making. It saves its edits
// first, but cannot tell of a failure as `vastmap_loader_save` does.
void vastmap_loader_free(struct VastmapLoader *loader);

// Waits until the workers of every freed loader and streamer have ended. Call it before unloading the library.
void vastmap_wait_for_stopped_workers(void);

// Finds the markers whose centres lie in a rectangle of blocks, both corners included. It writes
// up to `capacity` of them, and sets `count` to how many there are, which may be more.
VastmapStatus vastmap_world_markers(const struct VastmapWorld *world,
                                    struct VastmapBlock from,
                                    struct VastmapBlock to,
                                    struct VastmapMarker *out,
                                    size_t capacity,
                                    size_t *count);

// Gives `VASTMAP_STATUS_BAD_WORLD` if a kind of place with a `count` has too few with this seed. Loading
// a file checks its own seed; call this for a new game's, and take another seed if it fails.
VastmapStatus vastmap_world_check_places(const struct VastmapWorld *world);

// Lists the named numbers that a world's formulas use, in the order of its file.
VastmapStatus vastmap_world_parameters(const struct VastmapWorld *world,
                                       struct VastmapParameters *out);

// Makes a second world with the same seed and some parameters set, as on a "new world" screen.
// Save the values with the seed, since both are needed to make that world again.
VastmapStatus vastmap_world_with_parameters(const struct VastmapWorld *world,
                                            const struct VastmapParameterValue *values,
                                            size_t count,
                                            struct VastmapWorld **out);

// Makes a patch on the calling thread, with nothing on it. A side world gives `VASTMAP_STATUS_BAD_LAYER`.
VastmapStatus vastmap_world_patch(const struct VastmapWorld *world,
                                  struct VastmapPatchCoord coord,
                                  struct VastmapPatch **out);

// The same up to level 6, with its buildings, its bridges, and the plants that are at least `min_height` metres tall.
VastmapStatus vastmap_world_patch_with_plants(const struct VastmapWorld *world,
                                              struct VastmapPatchCoord coord,
                                              double min_height,
                                              struct VastmapPatch **out);

// Gives a patch's meshes, and what stands on it.
VastmapStatus vastmap_patch_info(const struct VastmapPatch *patch, struct VastmapPatchInfo *out);

// The ground on a patch's own triangles, or `VASTMAP_STATUS_NOT_FOUND` outside it.
VastmapStatus vastmap_patch_ground(const struct VastmapPatch *patch,
                                   struct VastmapPosition at,
                                   struct VastmapGround *out);

// Frees a patch from `vastmap_world_patch`, `vastmap_world_patch_with_plants` or `vastmap_terrain_patch_at`.
void vastmap_patch_free(struct VastmapPatch *patch);

// Makes an empty population. Equal seeds, updates and loaded chunks give equal animals.
VastmapStatus vastmap_population_new(const struct VastmapWorld *world,
                                     uint64_t random_seed,
                                     struct VastmapPopulation **out);

// Advances by `seconds`, or by one second if that is less, on the chunks that a loader of the
// same world holds.
VastmapStatus vastmap_population_update(struct VastmapPopulation *population,
                                        double seconds,
                                        struct VastmapPosition explorer,
                                        const struct VastmapLoader *loader);

// The same for up to 1,024 explorers. Each has its own `max_alive`, and an animal stays while any is near.
VastmapStatus vastmap_population_update_around(struct VastmapPopulation *population,
                                               double seconds,
                                               const struct VastmapPosition *explorers,
                                               size_t count,
                                               const struct VastmapLoader *loader);

// Gives the height and the tilt of each live animal.
VastmapStatus vastmap_population_poses(const struct VastmapPopulation *population,
                                       struct VastmapPoses *out);

// Gives the live animals, and the rules from the world file's `[animals]`.
VastmapStatus vastmap_population_info(const struct VastmapPopulation *population,
                                      struct VastmapPopulationInfo *out);

// Keeps an animal however far away it is, or stops doing so.
VastmapStatus vastmap_population_set_persistent(struct VastmapPopulation *population,
                                                uint64_t id,
                                                bool persistent);

// Takes an animal out of the world, as when it is caught.
VastmapStatus vastmap_population_remove(struct VastmapPopulation *population, uint64_t id);

// Frees a population.
void vastmap_population_free(struct VastmapPopulation *population);

// Finds the whole roads that touch a rectangle of blocks, both corners included. Routing them can take
// seconds the first time.
VastmapStatus vastmap_world_roads(const struct VastmapWorld *world,
                                  struct VastmapBlock from,
                                  struct VastmapBlock to,
                                  struct VastmapRoads **out);

// Lends the roads.
VastmapStatus vastmap_roads_list(const struct VastmapRoads *roads, struct VastmapRoadList *out);

// Frees the roads, and what they lent.
void vastmap_roads_free(struct VastmapRoads *roads);

// Grows the tree that would stand naturally at `at`, which must be just above dirt. It writes up
// to `capacity` of the tree's blocks, and sets `count` to how many there are, which may be more.
VastmapStatus vastmap_world_grow_sapling(const struct VastmapWorld *world,
                                         struct VastmapBlock at,
                                         struct VastmapTreeBlock *out,
                                         size_t capacity,
                                         size_t *count);

// Why this thread's latest failed call failed, or "" if none has. Never null.
// The text is valid until another call fails on this thread.
const char *vastmap_last_error(void);

// Gives the loader a chunk's saved bytes, which it reads at once. If this is refused, the load
// fails whatever the callback returns, so that what is saved is not overwritten.
VastmapStatus vastmap_reply_bytes(struct VastmapReply *reply, const uint8_t *bytes, size_t length);

// Says why a callback fails. The reason becomes part of the loader's message.
VastmapStatus vastmap_reply_error(struct VastmapReply *reply, const char *reason);

// 10 km of view, 128 m of the finest mesh, plants of 2 m to 1 km, 16 patches an update, and 2 workers.
struct VastmapTerrainSettings vastmap_terrain_default_settings(void);

// Starts a streamer. A side world gives `VASTMAP_STATUS_BAD_LAYER`.
VastmapStatus vastmap_terrain_new(const struct VastmapWorld *world,
                                  struct VastmapTerrainSettings settings,
                                  struct VastmapTerrain **out);

// Call once a frame, with up to 1,024 foci in a steady order. It never waits for a patch.
VastmapStatus vastmap_terrain_update_around(struct VastmapTerrain *terrain,
                                            const struct VastmapPosition *foci,
                                            size_t count,
                                            struct VastmapTerrainChanges *out);

// Makes the patches around some places without showing them, as before a teleport. They are kept until the
// next call. A `count` of 0 cancels that work at once.
VastmapStatus vastmap_terrain_prefetch(struct VastmapTerrain *terrain,
                                       const struct VastmapPosition *places,
                                       size_t count);

// Whether every patch that a focus at a point would show had been made by the last update.
VastmapStatus vastmap_terrain_is_ready(const struct VastmapTerrain *terrain,
                                       struct VastmapPosition at,
                                       bool *out);

// Gives the caller its own handle to the shown patch that holds a block, or `VASTMAP_STATUS_NOT_FOUND`.
VastmapStatus vastmap_terrain_patch_at(const struct VastmapTerrain *terrain,
                                       struct VastmapBlock at,
                                       struct VastmapPatch **out);

// Where a level's patches morph. A shader that follows this leaves no step between levels.
VastmapStatus vastmap_terrain_morph_range(const struct VastmapTerrain *terrain,
                                          uint32_t level,
                                          struct VastmapMorphRange *out);

// Replaces the edits that lie over its world, as when a game is loaded. Only the patches that they change
// are made again.
VastmapStatus vastmap_terrain_set_edits(struct VastmapTerrain *terrain,
                                        const struct VastmapEdits *edits);

// Takes in the edits that a loader has made or read since the last call. Call it on each frame, before the
// loader's update.
VastmapStatus vastmap_terrain_follow_edits(struct VastmapTerrain *terrain,
                                           const struct VastmapLoader *loader);

// Frees a streamer, without waiting for its workers.
void vastmap_terrain_free(struct VastmapTerrain *terrain);

// Loads a world that ships with the library, such as "flat".
VastmapStatus vastmap_world_preset(const char *name, struct VastmapWorld **out);

// Loads the bytes of a world file, in UTF-8 or UTF-16, or of a pack. `file_name` only labels the
// messages. A world with images or saved edits must come as a pack, which `vastmap pack` writes.
VastmapStatus vastmap_world_load(const char *file_name,
                                 const uint8_t *bytes,
                                 size_t length,
                                 struct VastmapWorld **out);

// Reads a seed as the viewer does: a whole number is those 64 bits, and other text is hashed.
VastmapStatus vastmap_seed_parse(const char *seed, uint64_t *out);

// Makes a second world from the same world file, with another seed.
VastmapStatus vastmap_world_with_seed(const struct VastmapWorld *world,
                                      uint64_t seed,
                                      struct VastmapWorld **out);

// Sets how many bytes a world, its loaders and its streamers may take together, from 64 MiB. Worlds that are
// made from it get the same budget. What the foci need comes first, and the world keeps samples in the rest.
VastmapStatus vastmap_world_set_memory_budget(const struct VastmapWorld *world,
                                              size_t bytes);

// An estimate of the bytes that count against the budget now. It is over the budget only if the foci need more.
VastmapStatus vastmap_world_memory_used(const struct VastmapWorld *world,
                                        size_t *out);

// Frees a world. Everything that was made from it goes on working.
void vastmap_world_free(struct VastmapWorld *world);

// Describes a world: its seed, and its tables of layers, biomes, species and marker names.
VastmapStatus vastmap_world_info(const struct VastmapWorld *world, struct VastmapWorldInfo *out);

// Names the ids of a layer such as "block". "biome" and layers of numbers have no labels.
VastmapStatus vastmap_world_labels(const struct VastmapWorld *world,
                                   const char *layer,
                                   struct VastmapLabels *out);

// Where a game begins. The first call searches for it. A world that has nowhere to stand gives
// `VASTMAP_STATUS_BAD_WORLD`.
VastmapStatus vastmap_world_start(const struct VastmapWorld *world, struct VastmapBlock *out);

// One layer's value at a block, in the layer's unit. For "biome" it is the id.
VastmapStatus vastmap_world_sample(const struct VastmapWorld *world,
                                   const char *layer,
                                   struct VastmapBlock at,
                                   double *out);

// Writes a layer of ids row by row. `capacity` counts items, at least width * height.
VastmapStatus vastmap_world_fill_ids(const struct VastmapWorld *world,
                                     const char *layer,
                                     struct VastmapRegion region,
                                     uint8_t *out,
                                     size_t capacity);

// Writes a layer of fixed-point numbers row by row. `capacity` counts items, at least
// width * height.
VastmapStatus vastmap_world_fill_fixed(const struct VastmapWorld *world,
                                       const char *layer,
                                       struct VastmapRegion region,
                                       int32_t *out,
                                       size_t capacity);

// Writes any layer's map colours row by row: red, green, blue and 255. `plants` is one of
// `VASTMAP_PLANTS_*`. `capacity` counts bytes, at least 4 * width * height.
VastmapStatus vastmap_world_fill_rgba(const struct VastmapWorld *world,
                                      const char *layer,
                                      struct VastmapRegion region,
                                      uint32_t plants,
                                      uint8_t *out,
                                      size_t capacity);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* VASTMAP_H */
