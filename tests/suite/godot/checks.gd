extends SceneTree
## Runs every method of the scripts below whose name begins with `check_` and holds the argument.

const Rig := preload("rig.gd")
const GROUPS: Array[GDScript] = [
	preload("world_checks.gd"),
	preload("terrain_checks.gd"),
	preload("map_checks.gd"),
	preload("game_checks.gd"),
]


func _initialize() -> void:
	await process_frame
	root.size = Vector2i(1280, 720)
	var wanted: String = "".join(OS.get_cmdline_user_args())
	var outcomes: Array[bool] = []
	for group: GDScript in GROUPS:
		for method: Dictionary in group.get_script_method_list():
			var name: String = method.name
			if name.begins_with("check_") and (wanted.is_empty() or wanted in name):
				var rig: Rig = group.new()
				await rig.call(name)
				if is_instance_valid(rig.scene):
					rig.scene.free()
				print("ok      " if rig.failures.is_empty() else "FAILED  ", name)
				for failure: String in rig.failures.slice(0, 8):
					print("        ", failure.left(300))
				outcomes.append(rig.failures.is_empty())
	await process_frame
	quit(1 if outcomes.is_empty() or outcomes.has(false) else 0)
