extends Node3D
## A user's scene that calls the terrain as it comes and goes.

var block: Dictionary = {}


func _ready() -> void:
	block = _terrain().to_block(global_position)
	block.erase("offset")


func _exit_tree() -> void:
	if _terrain() != null:
		_terrain().to_block(global_position)


func _terrain() -> VastmapTerrain:
	return get_tree().get_first_node_in_group(&"vastmap_terrains")
