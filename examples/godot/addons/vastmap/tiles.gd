@tool
class_name VastmapTiles
extends TileMapLayer
## Streams a side world's blocks, or another world's biomes, into this layer around a target.
##
## A cell is one block. Without a tile set it makes a plain one from the world's colours, in which
## solid blocks have collision. To use your own, give the tile of each id the atlas coordinates
## (id % 16, id / 16) in its first source.

## The layer has been moved by some pixels, and the target with it. Move your other nodes too.
signal origin_shifted(offset: Vector2)
## The target has been put at the world's start, with the ground under it.
signal started

const Tasks := preload("background_tasks.gd")
const PlainTiles := preload("plain_tiles.gd")
const START: StringName = &"start"
## How often the editor looks at the world file, in seconds.
const RELOAD_PERIOD: float = 0.5

## A side world or a flat world.
@export var world: VastmapWorld
## Chunks are loaded around it. Leave it empty for the current camera.
@export var target: Node2D
## How many chunks are loaded on each side of the target's own.
@export_range(1, 8) var radius: int = 2
## Whether the target is put at the world's start. If not, cell (0, 0) is the block of
## [member origin_x] and [member origin_z].
@export var begins_at_world_start: bool = true
## The block at cell (0, 0). It changes as the origin shifts.
@export var origin_x: int = 0
@export var origin_z: int = 0
## The origin shifts when the target is this many cells from it. Godot's cells end at ±32,767.
@export_range(256, 16384) var shift_distance: int = 2048

## The world and its revision that the cells show.
var _shown: Array = []
var _since_reload: float = 0.0
var _chunk_size: int = 0
var _is_seeking_start: bool = false
var _is_starting: bool = false
var _plain_tiles: TileSet
## Ids row by row, by a chunk's column and row.
var _chunks: Dictionary[PackedInt64Array, PackedByteArray] = {}
var _stale: Dictionary[PackedInt64Array, bool] = {}
var _tasks: Tasks = Tasks.new()


func _process(seconds: float) -> void:
	_since_reload += seconds
	if Engine.is_editor_hint() and world != null and _since_reload > RELOAD_PERIOD:
		_since_reload = 0.0
		world.reload_file()
	if world == null or not _follow_world():
		return
	var finished: Dictionary = _tasks.take_finished()
	if _is_seeking_start:
		if finished.has(START):
			var start: Dictionary = finished[START]
			_is_seeking_start = false
			_is_starting = true
			origin_x = start.get("x", 0)
			origin_z = start.get("z", 0)
		else:
			_tasks.begin(START, world.get_start)
		return
	for key: PackedInt64Array in finished:
		var chunk: Dictionary = finished[key]
		var ids: PackedByteArray = chunk.get("blocks", chunk.get("biomes", PackedByteArray()))
		_fill(key, ids)
	_stream(Vector2i.ZERO if _is_starting else _target_cell())
	if _is_starting and is_loaded_at(to_global(Vector2.ZERO)):
		_put_target_at_start()


func _exit_tree() -> void:
	for key: PackedInt64Array in _chunks:
		if key in _tasks.keys():
			_stale[key] = true
	_tasks.abandon()


func _validate_property(property: Dictionary) -> void:
	# The scene must not save what is streamed.
	var is_plain: bool = property.name == "tile_set" and tile_set and tile_set == _plain_tiles
	if property.name == "tile_map_data" or is_plain:
		property.usage &= ~PROPERTY_USAGE_STORAGE


func _get_configuration_warnings() -> PackedStringArray:
	var error: String = world.get_error() if world != null else "It needs a world."
	return PackedStringArray() if error.is_empty() else PackedStringArray([error])


## The block at a point of the scene, as `x` and `z`.
func to_block(point: Vector2) -> Dictionary:
	var cell: Vector2i = local_to_map(to_local(point))
	return {"x": origin_x + cell.x, "z": origin_z + cell.y}


## The point of the scene at the middle of a block. A terrain's method gives the corner.
func to_scene(x: int, z: int) -> Vector2:
	return to_global(map_to_local(Vector2i(x - origin_x, z - origin_z)))


## The id of the block or the biome at a point of the scene, or -1 while its chunk is not loaded.
func get_id_at(point: Vector2) -> int:
	if _chunks.is_empty():
		return -1
	var cell: Vector2i = local_to_map(to_local(point))
	var ids: PackedByteArray = _chunks.get(_key_of(cell), PackedByteArray())
	var column: int = posmod(origin_x + cell.x, _chunk_size)
	return (
		-1 if ids.is_empty() else ids[posmod(origin_z + cell.y, _chunk_size) * _chunk_size + column]
	)


## Whether the cells around a point are there. Hold a body still until they are.
func is_loaded_at(point: Vector2) -> bool:
	for step: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(-1, 1), Vector2(1, 1)]:
		if tile_set == null or get_id_at(point + 3.0 * step * Vector2(tile_set.tile_size)) < 0:
			return false
	return true


## Whether all chunks in range are there, with every edit.
func is_complete() -> bool:
	return (
		not _chunks.is_empty()
		and not _is_starting
		and _tasks.keys().is_empty()
		and _stale.is_empty()
	)


## Begins again if the world has changed, and says whether it is sound.
func _follow_world() -> bool:
	if _shown != [world, world.revision] or (tile_set == null and _chunk_size > 0):
		_shown = [world, world.revision]
		_tasks.abandon()
		_chunks.clear()
		_stale.clear()
		clear()
		update_configuration_warnings()
		_chunk_size = world.get_chunk_size()
		_is_seeking_start = begins_at_world_start
		if not world.edited.is_connected(_on_edited):
			world.edited.connect(_on_edited)
		if _chunk_size > 0 and (tile_set == null or tile_set == _plain_tiles):
			_plain_tiles = PlainTiles.of(world)
			tile_set = _plain_tiles
			texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	return _chunk_size > 0


func _target_node() -> Node2D:
	if Engine.is_editor_hint():
		return null
	return target if is_instance_valid(target) else get_viewport().get_camera_2d()


func _target_cell() -> Vector2i:
	var node: Node2D = _target_node()
	return local_to_map(to_local(node.global_position)) if node != null else Vector2i.ZERO


func _put_target_at_start() -> void:
	_is_starting = false
	update_internals()
	if _target_node() != null:
		_target_node().global_position = to_scene(origin_x, origin_z)
	started.emit()


func _stream(centre: Vector2i) -> void:
	if maxi(absi(centre.x), absi(centre.y)) > shift_distance:
		_shift(centre)
		return
	var home: PackedInt64Array = _key_of(centre)
	for ring: int in radius + 1:
		for index: int in (2 * ring + 1) * (2 * ring + 1):
			var step := Vector2i(
				index % (2 * ring + 1) - ring, _divide_down(index, 2 * ring + 1) - ring
			)
			var key := PackedInt64Array([home[0] + step.x, home[1] + step.y])
			var is_wanted: bool = _stale.has(key) or not _chunks.has(key)
			if is_wanted and _tasks.begin(key, world.get_chunk.bind(key[0], key[1])):
				_stale.erase(key)
	for key: PackedInt64Array in _chunks.keys():
		var steps: int = maxi(absi(key[0] - home[0]), absi(key[1] - home[1]))
		if steps > radius + 1 or (steps > radius and _stale.has(key)):
			_fill(key, PackedByteArray())
			_chunks.erase(key)
			_stale.erase(key)


## Sets the cells of a chunk that have changed. Without ids, it empties them.
func _fill(key: PackedInt64Array, ids: PackedByteArray) -> void:
	var old: PackedByteArray = _chunks.get(key, PackedByteArray())
	var source: int = tile_set.get_source_id(0)
	var first := Vector2i(key[0] * _chunk_size - origin_x, key[1] * _chunk_size - origin_z)
	_chunks[key] = ids
	if ids == old:
		return
	for row: int in _chunk_size:
		for column: int in _chunk_size:
			var index: int = row * _chunk_size + column
			if ids.is_empty():
				erase_cell(first + Vector2i(column, row))
			elif old.is_empty() or old[index] != ids[index]:
				set_cell(
					first + Vector2i(column, row),
					source,
					Vector2i(ids[index] & 15, ids[index] >> 4)
				)


func _shift(cells: Vector2i) -> void:
	var offset: Vector2 = to_global(Vector2.ZERO) - to_global(Vector2(cells * tile_set.tile_size))
	var home: PackedInt64Array = _key_of(cells)
	var kept: Dictionary[PackedInt64Array, PackedByteArray] = _chunks.duplicate()
	origin_x += cells.x
	origin_z += cells.y
	_chunks.clear()
	clear()
	for key: PackedInt64Array in kept:
		if maxi(absi(key[0] - home[0]), absi(key[1] - home[1])) <= radius:
			_fill(key, kept[key])
		else:
			_stale.erase(key)
	update_internals()
	_target_node().global_position += offset
	_target_node().reset_physics_interpolation()
	origin_shifted.emit(offset)


func _key_of(cell: Vector2i) -> PackedInt64Array:
	return [
		_divide_down(origin_x + cell.x, _chunk_size), _divide_down(origin_z + cell.y, _chunk_size)
	]


static func _divide_down(value: int, divisor: int) -> int:
	@warning_ignore("integer_division")
	return (value - posmod(value, divisor)) / divisor


func _on_edited(from_x: int, from_z: int, to_x: int, to_z: int) -> void:
	if _is_seeking_start:
		return
	for key: PackedInt64Array in _chunks.keys() + _tasks.keys():
		var x: int = key[0] * _chunk_size
		var z: int = key[1] * _chunk_size
		if x <= to_x and x + _chunk_size > from_x and z <= to_z and z + _chunk_size > from_z:
			_stale[key] = true
