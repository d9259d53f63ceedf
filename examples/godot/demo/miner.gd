extends CharacterBody2D
## Walks, jumps, digs and builds in a side world.

## In pixels, and pixels a second.
const REACH: float = 112.0
const SPEED: float = 170.0
const JUMP_SPEED: float = 340.0

var _water_id: int = -2

@onready var tiles: VastmapTiles = $"../Tiles"


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	for block: Dictionary in tiles.world.get_blocks():
		if block.name == "water":
			_water_id = block.id


func _draw() -> void:
	draw_rect(Rect2(-5, -2, 10, 9), Color(0.2, 0.25, 0.45))
	draw_rect(Rect2(-6, -13, 12, 12), Color(0.85, 0.25, 0.22))
	draw_rect(Rect2(-4, -20, 8, 7), Color(0.96, 0.8, 0.64))
	draw_rect(Rect2(-6, -22, 12, 4), Color(0.98, 0.8, 0.15))


func _physics_process(seconds: float) -> void:
	if not tiles.is_loaded_at(global_position):
		return
	var is_wet: bool = tiles.get_id_at(global_position) == _water_id
	var push: int = (
		int(Input.is_physical_key_pressed(KEY_D)) - int(Input.is_physical_key_pressed(KEY_A))
	)
	velocity.x = push * SPEED
	velocity.y = minf(velocity.y + get_gravity().y * seconds, 60.0 if is_wet else 700.0)
	if Input.is_physical_key_pressed(KEY_SPACE) and (is_on_floor() or is_wet):
		velocity.y = -JUMP_SPEED * (0.6 if is_wet else 1.0)
	# It climbs a step of one block without a jump.
	var step := Vector2(0.0, -16.5)
	var ahead := Vector2(push, 0.0)
	if (
		is_on_floor()
		and is_on_wall()
		and push != 0
		and not test_move(transform.translated(step), ahead)
	):
		move_and_collide(step)
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	var click := make_input_local(event) as InputEventMouseButton
	var key := event as InputEventKey
	if click and click.pressed and click.position.length() < REACH:
		if click.button_index == MOUSE_BUTTON_LEFT:
			set_block_at(to_global(click.position), "air")
		elif click.button_index == MOUSE_BUTTON_RIGHT and click.position.length() > 30.0:
			set_block_at(to_global(click.position), "dirt")
	elif key and key.pressed and key.keycode == KEY_TAB:
		get_tree().change_scene_to_file("res://demo/frontier.tscn")


func set_block_at(point: Vector2, block: String) -> void:
	var at: Dictionary = tiles.to_block(point)
	var x: int = at.x
	var z: int = at.z
	tiles.world.set_block(x, z, block)
