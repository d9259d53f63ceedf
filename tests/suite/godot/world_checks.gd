extends "rig.gd"
## The world resource, against the command line.

const WORLD_FILE: String = "res://world.toml"


func check_heights_biomes_and_plants_equal_the_command_lines() -> void:
	var world: VastmapWorld = load(WORLD_FILE)
	var plants: Array[int] = [0, 0]
	for file: String in DirAccess.get_files_at("res://expected"):
		var column: int = file.get_slice(",", 0).to_int()
		var row: int = file.get_basename().get_slice(",", 1).to_int()
		var theirs: Dictionary = JSON.parse_string(
			FileAccess.get_file_as_string("res://expected/" + file)
		)
		var chunk: Dictionary = world.get_chunk(column, row)
		same([chunk.x, chunk.z], [32 * column, 32 * row], file)
		same(chunk.biomes, PackedByteArray(theirs.biomes), file)
		var heights: Array = theirs.heights
		same(chunk.heights.size(), heights.size(), file)
		for index: int in heights.size():
			# Heights are whole numbers of 1/65,536 m.
			same(chunk.heights[index] * 65536.0, roundf(heights[index] * 65536.0), file)
		same(world.get_ground(chunk.x + 5, chunk.z, 0.0, 0.0).height, chunk.heights[5], file)
		same(world.sample("height", chunk.x, chunk.z + 1), chunk.heights[33], file)
		same(world.get_values("height", 0, chunk.x, chunk.z, Vector2i(33, 33)), chunk.heights, file)
		same(chunk.plants.size(), theirs.plants.size(), file)
		for index: int in mini(chunk.plants.size(), theirs.plants.size()):
			var own: Dictionary = chunk.plants[index]
			var plant: Dictionary = theirs.plants[index]
			same([own.species, own.id], [plant.species, int(plant.id)], file)
			same(own.position, Vector3(plant.x, plant.y, plant.z), file)
			near(own.rotation, -plant.yaw, 1e-6, file)
		plants[int(column > 1 << 40)] += chunk.plants.size()
	expect(plants.min() > 10, "plants were compared near and far: %s" % [plants])


func check_seeds_parameters_searches_and_saved_edits() -> void:
	var world := VastmapWorld.new()
	world.source = load(WORLD_FILE)
	same(world.get("parameters/safe_km"), 3.0)
	same(world.sample("danger", 9000, 0) > 0.0, true)
	world.set("parameters/safe_km", 12.0)
	same([world.sample("danger", 9000, 0), world.get_parameters()[0].value], [0.0, 12.0])
	var village: Dictionary = world.find_name("Rourme", 3000, 1000, 3000)
	same([village.kind, village.x, village.z], ["village", VILLAGE.x, VILLAGE.y])
	same(world.find("village", VILLAGE.x + 9, VILLAGE.y, 100), {"x": VILLAGE.x, "z": VILLAGE.y})
	expect(world.get_roads(VILLAGE.x, VILLAGE.y, VILLAGE.x, VILLAGE.y).size() > 0, "it has a road")
	var ground: float = world.get_ground(40, 40).height
	var hit: Dictionary = world.cast_ray(
		40, 40, Vector3(0.5, 2000.0, 0.5), Vector3.DOWN, 4000.0, false
	)
	near(hit.position.y, ground, 0.001, "a ray")

	expect(world.sculpt(40, 40, VastmapWorld.SCULPT_RAISE, 5.0, 2.0), "it sculpts")
	ResourceSaver.save(world, "user://tuned.tres")
	var copy: VastmapWorld = ResourceLoader.load(
		"user://tuned.tres", "", ResourceLoader.CACHE_MODE_IGNORE
	)
	same([copy.get("parameters/safe_km"), copy.get_ground(40, 40).height], [12.0, ground])
	expect(copy.load_edits(world.save_edits()), "it loads edits")
	near(copy.get_ground(40, 40).height, ground + 2.0, 0.3, "the hill")
	copy.seed = "misty isles"
	expect(copy.get_ground(40, 40).height != world.get_ground(40, 40).height, "another seed")
	same((load("res://others/isles.vastmap") as VastmapWorld).get_kind(), "flat")


func check_bad_files_and_arguments_give_errors() -> void:
	print("expected errors:")
	var world: VastmapWorld = preset("terrain")
	same(world.get_ground(0, 0, NAN), {})
	same(world.get_ground(1 << 62, 0, 1e30), {})
	same(world.get_chunk(1 << 62, 0), {})
	same(world.cast_ray(0, 0, Vector3.ZERO, Vector3.ZERO, 5.0), {})
	same(world.get_image("biome", 99, 0, 0, Vector2i(8, 8)), null)
	same(world.get_image("biome", 0, 0, 0, Vector2i(-1, 1 << 30)), null)
	same(world.find("village", 0, 0, -1), {})
	same(
		[world.sculpt(0, 0, 9, 1.0, 1.0), world.load_edits("{"), world.set_parameter("x", 1.0)],
		[false, false, false]
	)
	expect(is_nan(world.sample("hieght", 0, 0)), "no such layer")
	world.source = world
	same(world.source, null)
	var files: Array[PackedByteArray] = [
		PackedByteArray(),
		PackedByteArray([255, 254, 0]),
		"format = 1\nkind = 'flat'\ncells.sise = 3".to_utf8_buffer()
	]
	for bytes: PackedByteArray in files:
		var terrain: VastmapTerrain = terrain_at(VastmapWorld.from_bytes(bytes, "bad.toml"), 0, 0)
		scene.add_child(VastmapPlayer.new())
		await frames(5)
		expect(
			"bad.toml" in terrain.world.get_error() and not terrain.has_origin(), "it is refused"
		)
		same(terrain.get_ground(Vector3.ZERO), {})
		scene.free()
	print("end of expected errors")


func check_a_glb_is_the_right_way_up_and_the_right_size() -> void:
	scene = (load("res://others/land.glb") as PackedScene).instantiate()
	var box: AABB = (scene.find_child("ground") as MeshInstance3D).get_aabb()
	var heights: Array = preset("frontier").get_values("height", 0, 3650, 1380, Vector2i(257, 201))
	expect(box.position.is_equal_approx(Vector3(0.0, heights.min(), 0.0)), "it begins at %s" % box)
	expect(box.end.is_equal_approx(Vector3(256.0, heights.max(), 200.0)), "it ends at %s" % box.end)
