extends SceneTree
## Runs through `frontier` at 30 m/s and 60 frames a second, and times the main thread.

const Rig := preload("rig.gd")
const FRAME_MICROSECONDS: int = 16_667
const FRAMES: int = 3600


class TimedMap:
	extends VastmapMap
	var microseconds: int = 0

	func _process(seconds: float) -> void:
		microseconds -= Time.get_ticks_usec()
		super(seconds)
		microseconds += Time.get_ticks_usec()

	func _draw_ground() -> void:
		microseconds -= Time.get_ticks_usec()
		super()
		microseconds += Time.get_ticks_usec()

	func _draw_fog() -> void:
		microseconds -= Time.get_ticks_usec()
		super()
		microseconds += Time.get_ticks_usec()

	func _draw() -> void:
		microseconds -= Time.get_ticks_usec()
		super()
		microseconds += Time.get_ticks_usec()


func _initialize() -> void:
	await process_frame
	var rig: Rig = Rig.new()
	var terrain: VastmapTerrain = rig.terrain_at(rig.preset("frontier"), 3400, 1700)
	var camera: Camera3D = rig.scene.get_child(1)
	var map := TimedMap.new()
	var times: Dictionary[String, Array] = {
		"terrain": [], "terrain and minimap": [], "whole frame": []
	}
	var missing: int = 0
	terrain.view_distance = 8000.0
	map.turns_with_target = true
	map.has_fog = true
	map.size = Vector2(200.0, 200.0)
	rig.scene.add_child(map)
	await rig.settle(terrain)
	for frame: int in FRAMES:
		camera.rotation.y = -0.6 - frame / 5000.0
		camera.position -= camera.basis.z * 0.5
		var ground: Dictionary = terrain.get_ground(camera.position)
		camera.position = ground.get("position", camera.position)
		missing += int(ground.is_empty())
		map.microseconds = 0
		var began: int = Time.get_ticks_usec()
		await process_frame
		var busy: int = Time.get_ticks_usec() - began
		times["terrain"].append(terrain.get_work_time_msec())
		times["terrain and minimap"].append(
			terrain.get_work_time_msec() + map.microseconds / 1000.0
		)
		times["whole frame"].append(busy / 1000.0)
		OS.delay_usec(maxi(FRAME_MICROSECONDS - busy, 0))
	for name: String in times:
		var all: Array = times[name]
		all.sort()
		print(
			(
				"%-20s median %.2f ms, 99th %.2f, worst %.2f"
				% [name, all[FRAMES >> 1], all[int(0.99 * FRAMES)], all[-1]]
			)
		)
	print("%d of %d frames had no ground" % [missing, FRAMES])
	rig.scene.free()
	quit()
