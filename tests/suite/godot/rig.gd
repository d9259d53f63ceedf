extends RefCounted
## What the checks share.

const FAR: int = 1 << 60
const VILLAGE: Vector2i = Vector2i(3772, 1476)

var tree: SceneTree = Engine.get_main_loop()
var failures: PackedStringArray = []
var scene: Node


func expect(holds: bool, claim: String) -> void:
	if not holds:
		failures.append(claim)


func same(got: Variant, expected: Variant, what: String = "") -> void:
	expect(got == expected, "%s: got %s, not %s" % [what, got, expected])


func near(got: float, expected: float, slack: float, what: String) -> void:
	expect(absf(got - expected) <= slack, "%s: got %f, not %f" % [what, got, expected])


## Runs frames until something holds. The limit is only so that a hang fails.
func until(what: String, holds: Callable) -> void:
	var deadline: int = Time.get_ticks_msec() + 240_000
	while not holds.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(2)
		await tree.process_frame
	expect(Time.get_ticks_msec() < deadline, "it never happened: " + what)


func frames(count: int) -> void:
	for _frame: int in count:
		await tree.physics_frame


func settle(terrain: VastmapTerrain) -> void:
	await frames(2)
	await until("all ground", func() -> bool: return terrain.get_pending_count() == 0)
	await frames(2)


func travel(terrain: VastmapTerrain, node: Node3D, x: int, z: int, is_safe: bool = true) -> void:
	terrain.travel(node, x, z, is_safe)
	await until("the arrival", func() -> bool: return not terrain.is_travelling())
	await settle(terrain)


func open(path: String) -> Node:
	scene = (load(path) as PackedScene).instantiate()
	for terrain: VastmapTerrain in scene.find_children("", "VastmapTerrain"):
		terrain.view_distance = 300.0
	tree.root.add_child(scene)
	return scene


## A scene with a terrain whose origin is a block, and a camera.
func terrain_at(world: VastmapWorld, x: int, z: int) -> VastmapTerrain:
	var terrain := VastmapTerrain.new()
	terrain.world = world
	terrain.view_distance = 200.0
	terrain.begins_at_world_start = false
	terrain.start_x = x
	terrain.start_z = z
	scene = Node3D.new()
	scene.add_child(terrain)
	scene.add_child(Camera3D.new())
	tree.root.add_child(scene)
	return terrain


func preset(name: String) -> VastmapWorld:
	var world := VastmapWorld.new()
	world.preset = name
	return world


func hold(key: Key, is_pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func tap(key: Key) -> void:
	hold(key, true)
	hold(key, false)


func click(pixel: Vector2, button: MouseButton = MOUSE_BUTTON_LEFT) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.position = pixel
		event.button_index = button
		event.pressed = is_pressed
		tree.root.push_input(event, true)
