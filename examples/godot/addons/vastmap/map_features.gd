extends RefCounted
## The places, names and roads of a map.

const View := preload("map_view.gd")
const Cache := preload("square_cache.gd")
## Log2 of the side, in blocks, of the squares that it asks the world about.
const LOG_SIDE: int = 12
## From further out, in metres a pixel, there would be too many.
const FURTHEST: float = 24.0
const FONT_SIZE: int = 14
const ROAD_COLOR: Color = Color(0.96, 0.88, 0.68)
const OUTLINE: Color = Color(0.08, 0.08, 0.1, 0.85)
## What the land has gets a name without a dot, in these colours.
const LAND: Dictionary[String, Color] = {
	"summit": Color(0.95, 0.88, 0.78),
	"region": Color(0.9, 0.95, 0.8),
	"river": Color(0.72, 0.88, 1.0),
	"lake": Color(0.72, 0.88, 1.0),
	"bay": Color(0.72, 0.88, 1.0),
	"sea": Color(0.72, 0.88, 1.0),
}

var cache: Cache = Cache.new()

var _keys: Array[PackedInt64Array] = []
var _near: Array[Dictionary] = []
## The features that were last drawn, and the pixels that each took.
var _drawn: Array[Dictionary] = []
var _taken: Array[Rect2] = []


static func draw_icon(map: Control, pixel: Vector2, icon: Texture2D, color: Color) -> void:
	if icon != null:
		map.draw_texture(icon, pixel - icon.get_size() / 2.0, color)
	else:
		map.draw_circle(pixel, 5.5, OUTLINE, true, -1.0, true)
		map.draw_circle(pixel, 3.5, color, true, -1.0, true)


## Under a pixel.
static func draw_name(map: Control, pixel: Vector2, text: String, color: Color) -> void:
	var font: Font = map.get_theme_default_font()
	var start: Vector2 = (pixel + Vector2(-_width_of(map, text) / 2.0, 21.0)).round()
	map.draw_string_outline(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE, 5, OUTLINE)
	map.draw_string(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE, color)


func show_world(world: VastmapWorld) -> void:
	cache.clear()
	cache.make = _read.bind(world)


## Chooses the squares under a view, and gathers the names in it.
func lay_out(view: View) -> void:
	_keys = []
	if view.metres_per_pixel <= FURTHEST:
		_keys = Cache.keys_over(LOG_SIDE, view.area())
	cache.want(_keys)
	var area: PackedInt64Array = view.area()
	_near.clear()
	for it: Dictionary in _all("places") + _all("land"):
		if it.x >= area[0] and it.z >= area[1] and it.x <= area[2] and it.z <= area[3]:
			_near.append(it)


## Counted from the middle of the view.
func draw_roads(canvas: CanvasItem, view: View) -> void:
	var seen: Dictionary[String, bool] = {}
	for road: Dictionary in _all("roads"):
		var x: int = road.x
		var z: int = road.z
		var bounds: Rect2 = road.bounds
		var scale: Vector2 = Vector2.ONE / view.metres_per_pixel
		var to_pixels := Transform2D(0.0, scale, 0.0, view.unturned(x, z))
		if (
			not seen.has(road.id)
			and Rect2(-view.size / 2.0, view.size).intersects(to_pixels * bounds)
		):
			seen[road.id] = true
			var width: float = road.width
			var line: PackedVector2Array = road.line
			var pixels: float = maxf(width / view.metres_per_pixel, 1.0 + width / 4.0)
			canvas.draw_polyline(to_pixels * line, ROAD_COLOR, pixels)


## Places go first, and a name that would cover another is left out. So is what `fog` hides.
func draw_names(
	map: Control, view: View, icons: Dictionary[String, Texture2D], fog: VastmapFog
) -> void:
	_drawn.clear()
	_taken.clear()
	for feature: Dictionary in _near:
		var x: int = feature.x
		var z: int = feature.z
		var kind: String = feature.kind
		var text: String = feature.name
		var pixel: Vector2 = view.to_pixel(x, z)
		if (
			not Rect2(Vector2.ZERO, view.size).has_point(pixel)
			or (fog and not fog.is_revealed(x, z))
		):
			continue
		var width: float = maxf(_width_of(map, text), 16.0) + 8.0
		var room := Rect2(pixel - Vector2(width / 2.0, 10.0), Vector2(width, 38.0))
		if _taken.any(room.intersects):
			continue
		_drawn.append(feature)
		_taken.append(room)
		if icons.has(kind) or not LAND.has(kind):
			var icon: Texture2D = icons.get(kind)
			draw_icon(map, pixel, icon, Color.WHITE)
		var color: Color = LAND.get(kind, Color.WHITE)
		draw_name(map, pixel, text, color)


## The feature that was drawn at a pixel, or an empty dictionary.
func drawn_at(pixel: Vector2) -> Dictionary:
	var index: int = _taken.find_custom(func(room: Rect2) -> bool: return room.has_point(pixel))
	return _drawn[index] if index >= 0 else {}


static func _width_of(map: Control, text: String) -> float:
	var font: Font = map.get_theme_default_font()
	return font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE).x


func _all(list: String) -> Array:
	var items: Array = []
	for key: PackedInt64Array in _keys:
		var square: Variant = cache.find(key)
		if square != null:
			items += square[list]
	return items


static func _read(key: PackedInt64Array, world: VastmapWorld) -> Dictionary:
	var x: int = key[1] << LOG_SIDE
	var z: int = key[2] << LOG_SIDE
	var last: int = (1 << LOG_SIDE) - 1
	var square: Dictionary[String, Array] = {"places": [], "land": [], "roads": []}
	for feature: Dictionary in world.get_features(x, z, x + last, z + last):
		square["land" if LAND.has(feature.kind) else "places"].append(feature)
	for road: Dictionary in world.get_roads(x, z, x + last, z + last):
		var points: PackedVector3Array = road.points
		var line := PackedVector2Array()
		var bounds := Rect2()
		# A road has a point every few metres.
		for index: int in range(0, points.size() - 1, 4) + [points.size() - 1]:
			line.append(Vector2(points[index].x, points[index].z))
			bounds = bounds.expand(line[-1])
		road.line = line
		road.bounds = bounds.grow(10.0)
		square["roads"].append(road)
	return square
