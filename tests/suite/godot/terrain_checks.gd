extends "rig.gd"
## The terrain node, with the physics running.


func _ball(radius: float) -> RigidBody3D:
	var ball := RigidBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	shape.shape.radius = radius
	ball.add_child(shape)
	ball.lock_rotation = true
	ball.collision_layer = 2
	return ball


## The height of the ground's own shape in the physics, under a point.
func _physics_height(terrain: VastmapTerrain, point: Vector3) -> float:
	var query := PhysicsRayQueryParameters3D.create(
		point + Vector3.UP * 0.5, point + Vector3.DOWN * 0.5, 1
	)
	var hit: Dictionary = terrain.get_world_3d().direct_space_state.intersect_ray(query)
	return INF if hit.is_empty() else (hit.position.y if hit.shape == 0 else NAN)


func check_bodies_dropped_anywhere_land_on_the_very_ground() -> void:
	var terrain: VastmapTerrain = terrain_at(preset("terrain"), 0, 0)
	var ball: RigidBody3D = _ball(0.3)
	var random := RandomNumberGenerator.new()
	var slack: float = (
		0.02 if "Jolt" in ProjectSettings.get_setting("physics/3d/physics_engine") else 0.002
	)
	var compared: int = 0
	random.seed = 5
	scene.add_child(ball)
	scene.get_child(1).reparent(ball)
	terrain.targets = [ball]
	var landmark := Node3D.new()
	landmark.position = Vector3(3.25, 7.0, -9.5)
	scene.add_child(landmark)
	for drop: int in 8:
		var home: int = [0, FAR, -FAR, 1 << 40][drop % 4] + random.randi_range(-400_000, 400_000)
		if drop < 4:
			await travel(terrain, ball, home, -home, false)
		else:
			# It falls from wherever it is put, over or under ground that is not there yet.
			ball.global_position += Vector3(
				random.randf_range(400.0, 900.0), [-3000.0, 0.0][drop % 2], 0.0
			)
			await settle(terrain)
		var ground: Vector3 = terrain.get_ground(ball.global_position).position
		expect(ball.global_position.y > ground.y, "it is over the ground once that is there")
		ball.global_position = ground + Vector3.UP * 12.0
		ball.linear_velocity = Vector3.ZERO
		ball.sleeping = false
		# Without this, the terrain would lift a ball that falls through.
		var marker := Node3D.new()
		scene.add_child(marker)
		marker.global_position = ground
		terrain.targets = [marker]
		await frames(200)
		var rest: Vector3 = terrain.get_ground(ball.global_position).position
		near(ball.global_position.y - rest.y, 0.45, 0.3, "drop %d" % drop)
		for _probe: int in 60:
			var point: Vector3 = (
				ground + Vector3(random.randf_range(-60, 60), 0.0, random.randf_range(-60, 60))
			)
			point = terrain.get_ground(point).position
			var height: float = _physics_height(terrain, point)
			if not is_nan(height):
				near(height, point.y, slack, "collision")
				compared += 1
		terrain.targets = [marker, ball]
		marker.free()
	await travel(terrain, ball, 0, 0, false)
	same(landmark.position, Vector3(3.25, 7.0, -9.5), "a node that was left behind")
	expect(compared > 400, "%d points were compared" % compared)


func check_bodies_on_a_long_run_through_origin_shifts_never_fall_or_leak() -> void:
	var world: VastmapWorld = preset("terrain")
	var land: Dictionary = world.find_where("height > 200", FAR, FAR, 1 << 20)
	var terrain: VastmapTerrain = terrain_at(world, land.x, land.z)
	var runner := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	var landmark := Marker3D.new()
	var folder := Node3D.new()
	var loose := Marker3D.new()
	var shifts: Array[Vector3] = []
	var counts: Array[Array] = []
	shape.shape = SphereShape3D.new()
	shape.position.y = 0.5
	runner.add_child(shape)
	runner.floor_max_angle = 1.5
	scene.get_child(1).reparent(runner)
	scene.add_child(runner)
	scene.add_child(folder)
	folder.add_child(landmark)
	loose.top_level = true
	runner.add_child(loose)
	terrain.targets = [runner]
	terrain.shift_distance = 150.0
	terrain.has_animals = false
	terrain.origin_shifted.connect(shifts.append)
	for lap: int in 4:
		await travel(terrain, runner, land.x, land.z, false)
		await frames(60)
		counts.append(
			[
				Performance.get_monitor(Performance.OBJECT_NODE_COUNT),
				Performance.get_monitor(Performance.OBJECT_RESOURCE_COUNT),
				OS.get_static_memory_usage()
			]
		)
		var marked: Dictionary = terrain.to_block(landmark.global_position + Vector3(0.5, 0.0, 0.5))
		for step: int in 2400:
			await tree.physics_frame
			var turn: float = lap + step / 700.0
			runner.velocity = Vector3(
				30.0 * cos(turn), minf(runner.velocity.y - 0.5, 0.0), 30.0 * sin(turn)
			)
			runner.move_and_slide()
			# The terrain lifts a body only at the next step, so a fall would be seen here.
			var ground: Dictionary = terrain.get_ground(runner.global_position)
			expect(
				not ground.is_empty() and runner.global_position.y > ground.position.y - 0.1,
				"on the ground"
			)
			if terrain.get_pending_count() > 40:
				await settle(terrain)
		var found: Dictionary = terrain.to_block(landmark.global_position + Vector3(0.5, 0.0, 0.5))
		same([found.x, found.z], [marked.x, marked.z], "the landmark stays in its block")
		same([folder.position, loose.position], [Vector3.ZERO, landmark.position], "other nodes")
		expect(
			Vector2(runner.position.x, runner.position.z).length() < 152.0,
			"it stays near the origin"
		)
	expect(shifts.size() > 20, "%d shifts" % shifts.size())
	near(counts[3][0], counts[1][0], 0.15 * counts[1][0], "nodes")
	near(counts[3][1], counts[1][1], 0.15 * counts[1][1], "resources")
	near(counts[3][2], counts[1][2], 4e6, "bytes")
	scene.free()
	await frames(2)
	same(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), 0.0, "orphans")
	same(Performance.get_monitor(Performance.OBJECT_NODE_COUNT), 1.0, "nodes at the end")


func check_data_gives_a_species_and_a_place_their_own_scenes_and_meshes() -> void:
	var root := Node3D.new()
	var part := MeshInstance3D.new()
	var packed := PackedScene.new()
	part.mesh = BoxMesh.new()
	root.add_child(part)
	part.owner = root
	root.add_to_group(&"custom", true)
	root.set_script(preload("asking_scene.gd"))
	packed.pack(root)
	root.free()
	packed.take_over_path("res://own.tscn")
	var prism := PrismMesh.new()
	prism.take_over_path("res://own.tres")
	var text: String = FileAccess.get_file_as_string("res://world.toml")
	text = text.replace(
		"bear.when", "oak.data = 'res://own.tscn'\nfern.data = 'res://own.tres'\nbear.when"
	)
	text = text.replace("buildings = 16", "buildings = 16\ndata = 'res://own.tscn'")
	var terrain: VastmapTerrain = terrain_at(
		VastmapWorld.from_bytes(text.to_utf8_buffer()), VILLAGE.x, VILLAGE.y
	)
	await settle(terrain)
	var nodes: Array[Node] = tree.get_nodes_in_group(&"custom").filter(
		func(it: Node3D) -> bool: return it.is_visible_in_tree()
	)
	var places: Array[Node] = nodes.filter(func(it: Node) -> bool: return it.has_meta("place"))
	same(places.map(func(it: Node) -> String: return it.get_meta("place").name), ["Rourme"])
	var oaks: Array = terrain.get_plants(Vector3.ZERO, 110.0).filter(
		func(it: Dictionary) -> bool: return it.species == "oak"
	)
	expect(oaks.size() > 20, "%d oaks" % oaks.size())
	for oak: Dictionary in oaks:
		var is_there := func(it: Node3D) -> bool:
			return it.global_position.distance_to(oak.position) < 0.2
		same(nodes.filter(is_there).size(), 1, "scenes at an oak")
	var batches: Array[Node] = terrain.find_children("", "MultiMeshInstance3D", true, false)
	expect(
		batches.any(func(it: MultiMeshInstance3D) -> bool: return it.multimesh.mesh == prism),
		"ferns are prisms"
	)
	same(places[0].block, {"x": VILLAGE.x, "z": VILLAGE.y}, "what it asked as it became ready")
	var foot: Vector3 = places[0].global_position
	terrain.sculpt(foot, VastmapWorld.SCULPT_RAISE, 3.0, 2.0)
	await settle(terrain)
	var raised: float = terrain.get_ground(foot).position.y
	expect(raised > foot.y + 1.0, "the ground has risen")
	near(places[0].global_position.y, raised, 0.001, "a place on raised ground")
	# Far from the camera no scene is instanced, but a target still meets the trunks.
	var trunk := PhysicsPointQueryParameters3D.new()
	var space: PhysicsDirectSpaceState3D = terrain.get_world_3d().direct_space_state
	var walker := Marker3D.new()
	trunk.position = oaks[0].position + Vector3.UP
	same(space.intersect_point(trunk).size(), 0, "shapes in a scene that has none")
	scene.add_child(walker)
	terrain.targets = [walker]
	scene.get_child(1).position.x = 900.0
	await settle(terrain)
	same(space.intersect_point(trunk).size(), 1, "shapes that stand in for it")
	walker.position.x = 900.0
	await settle(terrain)


func check_a_centred_capsule_stands_on_ground_that_is_there_when_it_arrives() -> void:
	var terrain: VastmapTerrain = terrain_at(preset("terrain"), 0, 0)
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	var signals: Array[String] = []
	shape.shape = CapsuleShape3D.new()
	body.add_child(shape)
	scene.add_child(body)
	terrain.targets = [body]
	terrain.loaded.connect(func() -> void: signals.append("loaded"))
	terrain.arrived.connect(
		func(_body: Node3D) -> void:
			signals.append("arrived")
			var ground: Dictionary = terrain.get_ground(body.global_position)
			near(body.global_position.y - ground.position.y, 1.2, 0.3, "its middle")
	)
	await travel(terrain, body, 6400, 6400)
	same(signals, ["arrived", "loaded"] as Array[String])


func check_a_safe_journey_to_the_open_sea_ends_on_a_shore() -> void:
	var world: VastmapWorld = preset("terrain")
	var terrain: VastmapTerrain = terrain_at(world, 0, 0)
	var camera: Camera3D = scene.get_child(1)
	var sea: Dictionary = world.find_where("water > 400", 0, 0, 400_000)
	expect(world.find_safe_place(sea.x, sea.z, 512).is_empty(), "no land is near")
	await travel(terrain, camera, sea.x, sea.z)
	same(terrain.get_ground(camera.global_position).water, 0.0, "the water under it")


func check_a_journey_asked_for_at_once_is_made_and_chunks_outlast_settings() -> void:
	var terrain: VastmapTerrain = terrain_at(preset("terrain"), 0, 0)
	var camera: Camera3D = scene.get_child(1)
	var counts: Array[int] = [0, 0]
	terrain.chunk_loaded.connect(func(_x: int, _z: int) -> void: counts[0] += 1)
	terrain.chunk_unloaded.connect(func(_x: int, _z: int) -> void: counts[1] += 1)
	await travel(terrain, camera, FAR, 77, false)
	same(terrain.to_block(camera.position).x, FAR, "where it has arrived")
	var before: Array[int] = counts.duplicate()
	terrain.view_distance = 400.0
	terrain.collision_layer = 3
	await settle(terrain)
	same(counts, before, "signals after a change of settings")
	terrain.world.seed = "another"
	camera.position = Vector3.ZERO
	await settle(terrain)
	same(counts[0] - counts[1], before[0] - before[1], "chunks after a change of seed")


func check_digging_on_every_frame_reaches_the_chunks_on_both_sides_of_a_border() -> void:
	var terrain: VastmapTerrain = terrain_at(preset("terrain"), 6400, 6400)
	await settle(terrain)
	var points: Array[Vector3] = [Vector3(-1, 0, -1), Vector3(1, 0, 1)]
	var height := func(point: Vector3) -> float: return terrain.get_ground(point).height
	var before: Array = points.map(height)
	var digs_on := func() -> bool:
		terrain.sculpt(Vector3.ZERO, VastmapWorld.SCULPT_LOWER, 4.0, 0.01)
		return height.call(points[0]) < before[0] - 1.0 and height.call(points[1]) < before[1] - 1.0
	await until("a hole", digs_on)
	await settle(terrain)
	near(height.call(Vector3(0.5, 0, 0.5)), terrain.world.get_ground(6400, 6400).height, 1e-3, "it")
