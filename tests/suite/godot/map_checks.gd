extends "rig.gd"
## The map control, without a terrain.


func _map(world: VastmapWorld) -> VastmapMap:
	var map := VastmapMap.new()
	map.world = world
	map.follows_target = false
	map.size = Vector2(600.0, 400.0)
	scene = map
	tree.root.add_child(map)
	return map


func _send(event: InputEvent, values: Dictionary) -> void:
	for key: String in values:
		event.set(key, values[key])
	tree.root.push_input(event, true)


func check_the_map_follows_a_mouse_a_trackpad_fingers_and_a_gamepad_far_out() -> void:
	var map: VastmapMap = _map(preset("flat"))
	var middle := Vector2(300.0, 200.0)
	var chosen: Array[Array] = []
	map.block_chosen.connect(func(x: int, z: int) -> void: chosen.append([x - FAR, z + FAR]))
	map.centre_on(FAR, -FAR)
	await until("the tiles", map.is_complete)
	click(middle + Vector2(10.0, -20.0))
	same(chosen, [[10, -20]])
	_send(
		InputEventMouseMotion.new(),
		{"position": middle, "relative": Vector2(30, 0), "button_mask": 1}
	)
	same(map.to_block(middle).x, FAR - 30, "a drag")
	var corner: Dictionary = map.to_block(Vector2(50.0, 50.0))
	click(Vector2(50.0, 50.0), MOUSE_BUTTON_WHEEL_DOWN)
	_send(InputEventMagnifyGesture.new(), {"position": Vector2(50.0, 50.0), "factor": 2.5})
	same([map.metres_per_pixel, map.to_block(Vector2(50.0, 50.0))], [0.5, corner], "zooms")
	_send(InputEventPanGesture.new(), {"position": middle, "delta": Vector2(0.0, 1.0)})
	same(map.to_block(Vector2(50.0, 50.0)).z, corner.z + 6, "a trackpad")

	for finger: int in 2:
		_send(
			InputEventScreenTouch.new(),
			{"index": finger, "pressed": true, "position": middle + Vector2(100 * finger, 0)}
		)
	_send(InputEventScreenDrag.new(), {"index": 1, "position": middle + Vector2(200, 0)})
	for finger: int in 2:
		_send(InputEventScreenTouch.new(), {"index": finger, "position": middle})
	same([map.metres_per_pixel, chosen.size()], [0.25, 1], "a pinch")

	map.grab_focus()
	var before: int = map.to_block(middle).x
	for push: float in [1.0, 0.0]:
		var stick := InputEventJoypadMotion.new()
		stick.axis_value = push
		Input.parse_input_event(stick)
		await frames(20)
	expect(map.to_block(middle).x > before + 20, "a stick pans")
	_send(InputEventJoypadButton.new(), {"button_index": JOY_BUTTON_A, "pressed": true})
	same(chosen[-1][0], map.to_block(middle).x - FAR, "a button chooses the middle")


func check_the_map_makes_edited_tiles_again_and_fog_is_saved() -> void:
	var map: VastmapMap = _map(preset("flat"))
	await until("the tiles", map.is_complete)
	var tile := func(column: int) -> Texture2D:
		return map._tiles.find(PackedInt64Array([8, column, 0]))
	var before: Array = [tile.call(0), tile.call(-1)]
	map.world.paint_biome(100, 100, "volcano")
	await frames(2)
	await until("the edited tile", map.is_complete)
	same([tile.call(0) == before[0], tile.call(-1) == before[1]], [false, true])

	var fog := VastmapFog.new()
	map.fog.reveal(FAR, 5, 100.0)
	expect(fog.load_bytes(map.fog.to_bytes()), "it loads")
	same([fog.is_revealed(FAR - 90, 5), fog.is_revealed(FAR - 120, 5)], [true, false])
	same(
		fog.get_image(20, (FAR >> 20) - 2, 0, 4, 1).get_data(),
		PackedByteArray([255, 255, 255, 0, 255, 0, 255, 255])
	)
