extends RefCounted
## Makes a tile set from the colours of a world's blocks, or of its biomes.

const SIDE: int = 16
const COLUMNS: int = 16
## Open blocks that are drawn as a few stalks, and those that are seen through.
const STALKS: PackedStringArray = [
	"grass", "flower", "reed", "shrub", "toadstool", "shard", "vine", "kelp"
]
const CLEAR: PackedStringArray = ["water", "cloud", "storm_cloud", "portal"]


static func of(world: VastmapWorld) -> TileSet:
	var blocks: Array[Dictionary] = world.get_blocks()
	var kinds: Array[Dictionary] = world.get_biomes() if blocks.is_empty() else blocks
	var image := Image.create_empty(SIDE * COLUMNS, SIDE * COLUMNS, false, Image.FORMAT_RGBA8)
	for kind: Dictionary in kinds:
		_paint(image, kind, not blocks.is_empty())
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(image)
	source.texture_region_size = Vector2i(SIDE, SIDE)
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(SIDE, SIDE)
	tiles.add_physics_layer()
	tiles.add_source(source)
	var half: float = SIDE / 2.0
	var square: PackedVector2Array = [
		Vector2(-half, -half), Vector2(half, -half), Vector2(half, half), Vector2(-half, half)
	]
	for kind: Dictionary in kinds:
		source.create_tile(_place_of(kind))
		if kind.get("is_solid", false):
			var data: TileData = source.get_tile_data(_place_of(kind), 0)
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, 0, square)
	return tiles


static func _place_of(kind: Dictionary) -> Vector2i:
	var id: int = kind.id
	return Vector2i(id % COLUMNS, id >> 4)


static func _paint(image: Image, kind: Dictionary, is_block: bool) -> void:
	var name: String = kind.name if is_block else ""
	var color: Color = kind.color
	var corner: Vector2i = _place_of(kind) * SIDE
	var random := RandomNumberGenerator.new()
	random.seed = kind.id
	if name in STALKS:
		for column: int in range(1, SIDE, 3):
			var height: int = (
				SIDE if name in ["vine", "kelp", "reed"] else random.randi_range(4, 11)
			)
			var stalk := Rect2i(corner + Vector2i(column, SIDE - height), Vector2i(2, height))
			image.fill_rect(stalk, color.darkened(random.randf() * 0.25))
	elif name in CLEAR:
		image.fill_rect(Rect2i(corner, Vector2i(SIDE, SIDE)), Color(color, 0.75))
	elif name != "air":
		for row: int in range(0, SIDE, 4):
			for column: int in range(0, SIDE, 4):
				var speck := Rect2i(corner + Vector2i(column, row), Vector2i(4, 4))
				image.fill_rect(speck, color.darkened(random.randf() * 0.12))
