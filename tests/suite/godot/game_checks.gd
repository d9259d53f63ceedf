extends "rig.gd"
## The manual's first scene and the demo, played through keys and clicks.


func _aim(player: VastmapPlayer, point: Vector3) -> void:
	var way: Vector3 = point - player.camera.global_position
	player.rotation.y = atan2(-way.x, -way.z)
	player.camera.rotation.x = atan2(way.y, Vector2(way.x, way.z).length())


func check_two_nodes_and_a_world_file_are_enough_to_walk() -> void:
	var terrain: VastmapTerrain = open("res://two_nodes.tscn").get_node("Terrain")
	var player: VastmapPlayer = scene.get_node("Player")
	await settle(terrain)
	await frames(60)
	var start: Dictionary = terrain.world.get_start()
	var block: Dictionary = terrain.to_block(player.global_position)
	expect(
		player.is_on_floor() and absi(block.x - start.x) + absi(block.z - start.z) <= 2,
		"it stands at the start"
	)
	hold(KEY_W, true)
	await frames(90)
	hold(KEY_W, false)
	expect(player.position.length() > 3.0, "it has walked to %s" % player.position)
	near(player.position.y, terrain.get_ground(player.position).position.y, 0.15, "its feet")
	await until("the minimap", player.minimap.is_complete)
	await until("animals", func() -> bool: return not terrain.get_animals().is_empty())
	expect(terrain.get_world_3d().environment != null, "it has a sky")


func check_the_demo_fells_digs_swims_travels_saves_and_loads() -> void:
	var terrain: VastmapTerrain = open("res://demo/frontier.tscn").get_node("Terrain")
	var player: VastmapPlayer = scene.get_node("Player")
	await settle(terrain)
	await travel(terrain, player, VILLAGE.x - 1500, VILLAGE.y)
	tap(KEY_M)
	player.full_map.centre_on(VILLAGE.x - 900, VILLAGE.y)
	await frames(2)
	await until("the full map", player.full_map.is_complete)
	await frames(2)
	click(player.full_map.to_pixel(VILLAGE.x, VILLAGE.y))
	expect(
		terrain.is_travelling() and not player.full_map.visible,
		"a click on a village begins a journey"
	)
	await until("the arrival", func() -> bool: return not terrain.is_travelling())
	await settle(terrain)
	expect(
		(
			player.position.distance_to(terrain.to_scene(VILLAGE.x, VILLAGE.y, Vector3.UP * 35.0))
			< 20.0
		),
		"it is there"
	)

	var is_tree := func(plant: Dictionary) -> bool: return plant.size.y > 5.0
	var tree_found: Dictionary = terrain.get_plants(player.position, 120.0).filter(is_tree)[0]
	player.position = tree_found.position + Vector3(1.5, 1.0, 0.0)
	await frames(40)
	_aim(player, tree_found.position + Vector3.UP * 1.5)
	click(Vector2(640, 360))
	await settle(terrain)
	same(terrain.get_plants(tree_found.position, 0.1), [], "the felled tree")
	expect(scene.wood > 0, "it gave wood")
	_aim(player, tree_found.position)
	click(Vector2(640, 360))
	await settle(terrain)
	near(
		terrain.get_ground(tree_found.position).position.y,
		tree_found.position.y - 0.7,
		0.2,
		"the pit"
	)
	var pit: float = terrain.get_ground(tree_found.position).height
	var saved: Dictionary = terrain.to_block(player.position)
	var wood: int = scene.wood
	tap(KEY_F5)

	var sea: Dictionary = terrain.world.find_where("water > 6", VILLAGE.x, VILLAGE.y, 40_000)
	await travel(terrain, player, sea.x, sea.z, false)
	await frames(180)
	var ground: Dictionary = terrain.get_ground(player.position)
	expect(player.is_swimming, "it swims")
	near(player.camera.global_position.y, ground.position.y + ground.water + 0.3, 0.2, "its eyes")

	scene.free()
	terrain = open("res://demo/frontier.tscn").get_node("Terrain")
	terrain.world.clear_edits()
	await settle(terrain)
	tap(KEY_F9)
	await until("the arrival", func() -> bool: return not terrain.is_travelling())
	await settle(terrain)
	var place: Vector3 = scene.get_node("Player").position
	expect(place.distance_to(terrain.to_scene(saved.x, saved.z, saved.offset)) < 1.5, "it is back")
	var foot: Vector3 = terrain.to_scene(tree_found.x, tree_found.z, Vector3(0.5, 0.0, 0.5))
	same(scene.wood, wood)
	near(terrain.get_ground(foot).height, pit, 0.25, "the saved pit")


func check_the_side_demo_digs_down_and_keeps_its_blocks_through_a_shift() -> void:
	var tiles: VastmapTiles = open("res://demo/side.tscn").get_node("Tiles")
	var miner: CharacterBody2D = scene.get_node("Miner")
	await until("the blocks", tiles.is_complete)
	await frames(30)
	var start: Dictionary = tiles.world.get_start()
	expect(miner.is_on_floor(), "it stands")
	same(tiles.to_block(miner.position), start)
	click(miner.get_global_transform_with_canvas() * Vector2(0.0, 16.0))
	await until("the hole", tiles.is_complete)
	await frames(40)
	expect(tiles.to_block(miner.position).z > start.z, "it has dropped into its hole")

	miner.set_physics_process(false)
	miner.position += Vector2(16.0 * 3000.0, 0.0)
	await frames(2)
	await until("the blocks", tiles.is_complete)
	var block: Dictionary = tiles.to_block(miner.position)
	expect(block.x == start.x + 3000 and miner.position.length() < 100.0, "the origin has shifted")
	var chunk: Dictionary = tiles.world.get_chunk(block.x >> 5, block.z >> 5)
	for index: int in chunk.blocks.size():
		var cell := Vector2i(
			chunk.x - tiles.origin_x + index % 32, chunk.z - tiles.origin_z + (index >> 5)
		)
		var atlas: Vector2i = tiles.get_cell_atlas_coords(cell)
		same(16 * atlas.y + atlas.x, chunk.blocks[index], "a cell")
	same(tiles.get_used_cells().size(), 25 * 1024)

	tree.root.remove_child(scene)
	tree.root.add_child(scene)
	await frames(2)
	await until("the blocks", tiles.is_complete)
	same(tiles.to_block(miner.position), block, "its place after the level was put aside")
	var is_stored := func(it: Dictionary) -> bool:
		return it.name == "tile_set" and it.usage & PROPERTY_USAGE_STORAGE != 0
	expect(not tiles.get_property_list().any(is_stored), "the plain tiles are not saved")
	tiles.tile_set = tiles.tile_set.duplicate()
	expect(tiles.get_property_list().any(is_stored), "the user's tiles are saved")
