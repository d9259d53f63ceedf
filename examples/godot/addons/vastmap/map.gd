@tool
class_name VastmapMap
extends Control
## A minimap or a full map of a world, with fog, icons, names, roads and edits.
##
## By default it shows the world of the scene's [VastmapTerrain] around the current camera. It never
## waits: its tiles are made on the worker threads.

## A click, a tap or the accept button has chosen a block.
signal block_chosen(x: int, z: int)
## It has chosen a place or a name, in the form that [method VastmapWorld.get_features] gives.
signal feature_chosen(feature: Dictionary)

const View := preload("map_view.gd")
const MapInput := preload("map_input.gd")
const Cache := preload("square_cache.gd")
const Features := preload("map_features.gd")
const LOG_TILE: int = 8
## A tile this many levels up covers 16, so it is made first to fill the view.
const PREVIEW_STEPS: int = 2
const FOG_STEPS: int = 3
## The ground is drawn this many pixels wider than the map, and only moved until that is used up.
const MARGIN: float = 48.0
const FOG_COLOR: Color = Color(0.09, 0.1, 0.13)

## Leave it empty for the terrain's.
@export var world: VastmapWorld
## Leave it empty for the first in the scene.
@export var terrain: VastmapTerrain
## It gets an arrow on the map, and lifts the fog. Leave it empty for the current camera.
@export var target: Node3D
## Whether the map stays centred on the target, as a minimap does. If not, the player can move it.
@export var follows_target: bool = true
## Whether the way that the target faces is up. If not, north is.
@export var turns_with_target: bool = false
## The zoom.
@export_range(0.125, 4096.0, 0.001, "or_greater", "exp") var metres_per_pixel: float = 1.0:
	get:
		return _view.metres_per_pixel
	set(value):
		_view.metres_per_pixel = value
## The layer to paint, such as `height` or a field of the world file.
@export var layer: String = "biome"
## Whether places, names and roads are drawn.
@export var shows_features: bool = true
## A picture for each kind of place, such as `village`. Other kinds get a dot.
@export var icons: Dictionary[String, Texture2D] = {}

@export_group("Fog")
## Whether ground that the target has not been near is hidden.
@export var has_fog: bool = false
## How far the target lifts the fog, in metres.
@export_range(0.0, 1024.0) var sight: float = 250.0
## Under 1, fog only dims the map, and leaves its names.
@export_range(0.0, 1.0) var fog_opacity: float = 1.0

## What has been seen. Give two maps the same one, and save it with the game.
var fog: VastmapFog = VastmapFog.new()
## The game's own icons. Each has `x`, `z` and a `color`, and may have an `icon` and a `name`.
## They show through fog, and wait at the edge while they are out of view.
var markers: Array[Dictionary] = []

var _view: View = View.new()
var _controls: MapInput = MapInput.new()
var _tiles: Cache = Cache.new()
var _features: Features = Features.new()
## The world, its revision and the layer that the caches hold.
var _shown: Array = []
## The view for which the ground was last drawn, and the settings that it was drawn with.
var _sheet: View = View.new()
var _drawn_with: Array = []
var _wanted: Array[PackedInt64Array] = []
var _ground: Node2D = Node2D.new()
var _fog_cover: Node2D = Node2D.new()
var _target_block: Dictionary = {}
## The square of 16 m from which the fog was last lifted, with the fog's revision after that.
var _lifted: Array = []
var _drawn_fog: Array = []
var _fog_texture: ImageTexture


func _init() -> void:
	clip_contents = true
	focus_mode = Control.FOCUS_ALL
	custom_minimum_size = Vector2(160.0, 160.0)
	_tiles.finish = ImageTexture.create_from_image
	_controls.chosen.connect(_on_chosen)
	_ground.draw.connect(_draw_ground)
	_fog_cover.draw.connect(_draw_fog)
	_ground.show_behind_parent = true
	_ground.add_child(_fog_cover)
	add_child(_ground, false, Node.INTERNAL_MODE_FRONT)


func _process(seconds: float) -> void:
	if terrain == null and not Engine.is_editor_hint():
		terrain = get_tree().get_first_node_in_group(&"vastmap_terrains") as VastmapTerrain
	_view.size = size
	_follow_target()
	if not is_visible_in_tree() or not _follow_world():
		return
	if has_focus() and not follows_target:
		_controls.poll(_view, seconds)
	var has_news: bool = _tiles.poll()
	has_news = _features.cache.poll() or has_news
	var settings: Array = [_shown, size, metres_per_pixel, shows_features, _view.turn == 0.0]
	if has_news or settings != _drawn_with or _view.unturned(_sheet.x, _sheet.z).length() > MARGIN:
		_drawn_with = settings
		_lay_out()
	if _drawn_fog != [has_fog, fog, fog.revision, fog_opacity]:
		_drawn_fog = [has_fog, fog, fog.revision, fog_opacity]
		_fog_cover.queue_redraw()
	_ground.transform = Transform2D(_view.turn, _view.to_pixel(_sheet.x, _sheet.z))
	queue_redraw()


func _exit_tree() -> void:
	_tiles.stop()
	_features.cache.stop()


func _gui_input(event: InputEvent) -> void:
	if not follows_target and _controls.handle(event, _view):
		accept_event()


func _draw() -> void:
	if shows_features:
		_features.draw_names(self, _view, icons, fog if has_fog and fog_opacity >= 1.0 else null)
	for marker: Dictionary in markers:
		var icon: Texture2D = marker.get("icon")
		var color: Color = marker.get("color", Color.WHITE)
		Features.draw_icon(self, _pinned(marker), icon, color)
		Features.draw_name(self, _pinned(marker), str(marker.get("name", "")), color)
	if not _target_block.is_empty():
		_draw_arrow()
	if _controls.aims_at_middle and not follows_target:
		draw_circle(size / 2.0, 10.0, Color.WHITE, false, 1.5, true)
	if follows_target:
		draw_rect(Rect2(Vector2.ONE, size - 2.0 * Vector2.ONE), FOG_COLOR, false, 2.0)


## Puts a block in the middle.
func centre_on(x: int, z: int) -> void:
	_view.x = x
	_view.z = z
	_view.offset = Vector2(0.5, 0.5)


## Puts the target in the middle, as when a full map opens.
func centre_on_target() -> void:
	if not _target_block.is_empty():
		_view.x = _target_block.x
		_view.z = _target_block.z
		var offset: Vector3 = _target_block.offset
		_view.offset = Vector2(offset.x, offset.z)


## The pixel of a block's corner.
func to_pixel(x: int, z: int) -> Vector2:
	return _view.to_pixel(x, z)


## The block under a pixel, as `x` and `z`.
func to_block(pixel: Vector2) -> Dictionary:
	return _view.to_block(pixel)


## Whether all that is in view has been made.
func is_complete() -> bool:
	return _tiles.is_complete and _features.cache.is_complete


func _target_node() -> Node3D:
	return target if is_instance_valid(target) else get_viewport().get_camera_3d()


## Radians clockwise from north.
func _heading() -> float:
	return -_target_node().global_rotation.y if _target_node() != null else 0.0


func _follow_target() -> void:
	if not is_instance_valid(terrain) or _target_node() == null:
		return
	_target_block = terrain.to_block(_target_node().global_position)
	_view.turn = -_heading() if turns_with_target else 0.0
	if _target_block.is_empty():
		return
	if follows_target:
		centre_on_target()
	var x: int = _target_block.x
	var z: int = _target_block.z
	if has_fog and _lifted != [x >> 4, z >> 4, fog.revision]:
		fog.reveal(x, z, sight)
		_lifted = [x >> 4, z >> 4, fog.revision]


## Says whether there is a world to show.
func _follow_world() -> bool:
	var wanted: VastmapWorld = world
	if wanted == null and is_instance_valid(terrain) and terrain.has_origin():
		wanted = terrain.world
	if wanted == null:
		return false
	if _shown.slice(0, 3) != [wanted, wanted.revision, layer]:
		var is_sound: bool = wanted.get_error().is_empty() and wanted.get_layers().has(layer)
		if not is_sound:
			push_error(
				"vastmap: the map cannot show the layer `%s`. %s" % [layer, wanted.get_error()]
			)
		_shown = [wanted, wanted.revision, layer, is_sound]
		_tiles.clear()
		_tiles.make = _make_tile.bind(wanted, layer)
		_features.show_world(wanted)
		if not wanted.edited.is_connected(_tiles.invalidate):
			wanted.edited.connect(_tiles.invalidate)
	return _shown[3]


static func _make_tile(key: PackedInt64Array, source: VastmapWorld, name_of_layer: String) -> Image:
	var side: Vector2i = Vector2i.ONE * (1 << LOG_TILE)
	var level: int = key[0] - LOG_TILE
	var image: Image = source.get_image(
		name_of_layer, level, key[1] * side.x, key[2] * side.y, side
	)
	return image if image != null else Image.create_empty(side.x, side.y, false, Image.FORMAT_RGBA8)


func _lay_out() -> void:
	_sheet.surround(_view, MARGIN)
	var log_side: int = _sheet.level() + LOG_TILE
	_wanted = Cache.keys_over(log_side, _sheet.area())
	_tiles.want(Cache.keys_over(log_side + PREVIEW_STEPS, _sheet.area()) + _wanted)
	if shows_features:
		_features.lay_out(_sheet)
	_ground.queue_redraw()
	_fog_cover.queue_redraw()


func _draw_ground() -> void:
	_ground.draw_rect(Rect2(-_sheet.size / 2.0, _sheet.size), FOG_COLOR)
	for key: PackedInt64Array in _wanted:
		_draw_tile(key)
	if shows_features:
		_features.draw_roads(_ground, _sheet)


## The tile itself, or its part of the nearest coarser one that is ready.
func _draw_tile(key: PackedInt64Array) -> void:
	var corner: Vector2 = _sheet.unturned(key[1] << key[0], key[2] << key[0])
	var place := Rect2(corner, Vector2.ONE * float(1 << key[0]) / _sheet.metres_per_pixel)
	for steps: int in LOG_TILE:
		var coarser := PackedInt64Array([key[0] + steps, key[1] >> steps, key[2] >> steps])
		var texture: Texture2D = _tiles.find(coarser)
		if texture != null:
			var side: int = 1 << (LOG_TILE - steps)
			var within := Vector2(key[1] - (coarser[1] << steps), key[2] - (coarser[2] << steps))
			_ground.draw_texture_rect_region(
				texture, place, Rect2(within * side, Vector2.ONE * side)
			)
			return


## One small picture over the whole view.
func _draw_fog() -> void:
	if not has_fog:
		return
	var level: int = _sheet.level() + FOG_STEPS
	var area: PackedInt64Array = _sheet.area()
	var column: int = area[0] >> level
	var row: int = area[1] >> level
	var count := Vector2i((area[2] >> level) - column + 1, (area[3] >> level) - row + 1)
	_fog_texture = ImageTexture.create_from_image(
		fog.get_image(level, column, row, count.x, count.y)
	)
	var pixels: Vector2 = Vector2(count) * float(1 << level) / _sheet.metres_per_pixel
	var place := Rect2(_sheet.unturned(column << level, row << level), pixels)
	_fog_cover.draw_texture_rect(_fog_texture, place, false, Color(FOG_COLOR, fog_opacity))


## The pixel of a block, or the point of the edge that lies toward it.
func _pinned(block: Dictionary) -> Vector2:
	var x: int = block.x
	var z: int = block.z
	var away: Vector2 = _view.to_pixel(x, z) - size / 2.0
	var excess: Vector2 = away.abs() / (size / 2.0 - Vector2(10.0, 10.0)).maxf(1.0)
	return size / 2.0 + away / maxf(1.0, maxf(excess.x, excess.y))


func _draw_arrow() -> void:
	var arrow := PackedVector2Array([Vector2(0, -9), Vector2(6, 7), Vector2(0, 3), Vector2(-6, 7)])
	draw_set_transform(
		size / 2.0 if follows_target else _pinned(_target_block), _heading() + _view.turn
	)
	draw_colored_polygon(arrow, Color(1.0, 0.3, 0.35))
	draw_polyline(arrow + arrow.slice(0, 1), Color.WHITE, 1.2, true)
	draw_set_transform(Vector2.ZERO)


func _on_chosen(pixel: Vector2) -> void:
	var feature: Dictionary = _features.drawn_at(pixel)
	if shows_features and not feature.is_empty():
		feature_chosen.emit(feature)
	else:
		var block: Dictionary = _view.to_block(pixel)
		block_chosen.emit(block.x, block.z)
