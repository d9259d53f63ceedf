extends Node3D
## A small game: walk and swim, fell trees, dig, travel by the map, save and load.

const SAVE_PATH: String = "user://frontier.save"
const REACH: float = 8.0

var wood: int = 0
var _news: String = "Finding a village…"
var _search: Thread = Thread.new()

@onready var terrain: VastmapTerrain = $Terrain
@onready var player: VastmapPlayer = $Player
@onready var _status: Label = $Screen/Status
@onready var _sight: Label = $Screen/Sight


func _ready() -> void:
	player.full_map.has_fog = true
	player.full_map.fog_opacity = 0.3
	player.full_map.feature_chosen.connect(travel_to)
	terrain.chunk_loaded.connect(
		func(_column: int, _row: int) -> void: _news = "", CONNECT_ONE_SHOT
	)
	_search.start(_find_home.bind(terrain.world))


func _exit_tree() -> void:
	_search.wait_to_finish()


func _process(_seconds: float) -> void:
	var biome: String = terrain.get_ground(player.global_position).get("biome", "")
	var hint: String = "Choose a name to travel there." if player.full_map.visible else _news
	_status.text = "%s\nWood: %d\n%s" % [biome.capitalize(), wood, hint]
	_sight.visible = not player.full_map.visible


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	var key := event as InputEventKey
	if not event.is_pressed() or event.is_echo():
		return
	if click and click.button_index == MOUSE_BUTTON_LEFT:
		if not _fell():
			_sculpt(VastmapWorld.SCULPT_LOWER)
	elif click and click.button_index == MOUSE_BUTTON_RIGHT:
		_sculpt(VastmapWorld.SCULPT_RAISE)
	elif key and key.keycode == KEY_F5:
		save_game()
	elif key and key.keycode == KEY_F9:
		load_game()
	elif key and key.keycode == KEY_TAB:
		get_tree().change_scene_to_file("res://demo/side.tscn")


func travel_to(place: Dictionary) -> void:
	var x: int = place.x
	var z: int = place.z
	player.show_full_map(false)
	_news = "On the way to %s…" % place.name
	terrain.travel(player, x, z)
	await terrain.arrived
	_news = "This is %s." % place.name


func save_game() -> void:
	var block: Dictionary = terrain.to_block(player.global_position)
	if block.is_empty():
		return
	var game: Dictionary = {
		"block": block,
		"turn": player.rotation.y,
		"wood": wood,
		"edits": terrain.world.save_edits(),
		"fog": player.full_map.fog.to_bytes(),
	}
	# A failure halfway must not spoil the earlier save.
	var file := FileAccess.open(SAVE_PATH + ".new", FileAccess.WRITE)
	var is_written: bool = file != null and file.store_var(game)
	file = null
	is_written = is_written and DirAccess.rename_absolute(SAVE_PATH + ".new", SAVE_PATH) == OK
	_news = "Saved." if is_written else "The game could not be saved."


func load_game() -> void:
	var file := FileAccess.open(SAVE_PATH, FileAccess.READ)
	var read: Variant = file.get_var() if file != null else null
	var game: Dictionary = read if read is Dictionary else {}
	if not game.has("edits") or not terrain.world.load_edits(str(game.edits)):
		_news = "There is no saved game."
		return
	var fog: PackedByteArray = game.fog
	var x: int = game.block.x
	var z: int = game.block.z
	player.full_map.fog.load_bytes(fog)
	player.rotation.y = game.turn
	wood = game.wood
	_news = "Loading…"
	terrain.travel(player, x, z, false)
	await terrain.arrived
	_news = "Loaded."


## It can take seconds, so it runs on a thread.
func _find_home(world: VastmapWorld) -> void:
	var village: Dictionary = world.find("village", 0, 0, 50_000)
	var x: int = village.get("x", 0)
	var z: int = village.get("z", 0)
	_begin_at.call_deferred(world.find_safe_place(x - 33, z + 17))


func _begin_at(block: Dictionary) -> void:
	terrain.start_x = block.get("x", 0)
	terrain.start_z = block.get("z", 0)
	terrain.process_mode = Node.PROCESS_MODE_INHERIT
	player.process_mode = Node.PROCESS_MODE_INHERIT


## Fells the tree whose trunk is in the middle of the view, if one is within reach.
func _fell() -> bool:
	var eye: Vector3 = player.camera.global_position
	var end: Vector3 = eye - player.camera.global_basis.z * REACH
	for plant: Dictionary in terrain.get_plants(eye, REACH):
		var foot: Vector3 = plant.position
		var size: Vector3 = plant.size
		var pair := Geometry3D.get_closest_points_between_segments(
			eye, end, foot, foot + Vector3.UP * size.y
		)
		if size.y > 2.5 and pair[0].distance_to(pair[1]) < 0.7:
			var x: int = plant.x
			var z: int = plant.z
			wood += ceili(size.y / 2.0)
			_news = "Felled one %s." % str(plant.species).replace("_", " ")
			return terrain.world.remove_plants(x, z)
	return false


func _sculpt(tool: int) -> void:
	var camera: Camera3D = player.camera
	var hit: Dictionary = terrain.cast_ray(
		camera.global_position, -camera.global_basis.z, REACH, false
	)
	if not hit.is_empty():
		var point: Vector3 = hit.position
		terrain.sculpt(point, tool, 2.5, 0.8)
