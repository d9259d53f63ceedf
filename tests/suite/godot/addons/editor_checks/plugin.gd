@tool
extends EditorPlugin
## Opens a scene, and changes its world file as a designer would.

const Rig := preload("res://rig.gd")


func _ready() -> void:
	if "editor_checks" in OS.get_cmdline_user_args():
		_check.call_deferred()


func _write(text: String) -> void:
	FileAccess.open("res://world.toml", FileAccess.WRITE).store_string(text)


func _check() -> void:
	var rig: Rig = Rig.new()
	var text: String = FileAccess.get_file_as_string("res://world.toml")
	await rig.frames(30)
	await rig.until(
		"the scan",
		func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning()
	)
	EditorInterface.open_scene_from_path("res://two_nodes.tscn")
	await rig.frames(5)
	var terrain: VastmapTerrain = EditorInterface.get_edited_scene_root().get_node("Terrain")
	terrain.view_distance = 200.0
	terrain.world.set("parameters/safe_km", 5.0)
	await rig.settle(terrain)
	rig.expect(terrain.find_children("", "MeshInstance3D", true, false).size() > 50, "it shows")

	print("expected errors:")
	_write(text.replace("land = 0.58", "lnad = 0.58"))
	await rig.until("the error", func() -> bool: return not terrain.has_origin())
	rig.expect(
		"lnad" in terrain.get_error() and "world.toml:" in terrain.get_error(), "it names the line"
	)
	EditorInterface.save_scene()
	print("end of expected errors")
	var saved: String = FileAccess.get_file_as_string("res://two_nodes.tscn")
	rig.expect(
		"parameters/safe_km = 5.0" in saved and "res://world.toml" in saved,
		"the scene keeps its world"
	)
	rig.expect(saved.length() < 1500, "and nothing that was streamed")

	_write(text.replace('height = "mix(homeland', 'height = "77" #'))
	await rig.until("the new world", terrain.has_origin)
	await rig.settle(terrain)
	rig.near(terrain.get_ground(Vector3.ZERO).height, 77.0, 25.0, "the new ground")
	_write(text)
	print("passed in the editor" if rig.failures.is_empty() else "\n".join(rig.failures))
	get_tree().quit(rig.failures.size())
