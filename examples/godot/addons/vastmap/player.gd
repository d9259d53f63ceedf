class_name VastmapPlayer
extends CharacterBody3D
## A walker with a camera and a minimap, to try a world with or to begin a game from.
##
## W, A, S and D or the left stick walk, and the mouse or the right stick looks around. Shift runs,
## and Space jumps or swims up. M opens the full map, and Escape frees the mouse.

const _HEIGHT: float = 1.75
const _EYE_HEIGHT: float = 1.62
const _RADIUS: float = 0.35
## In deeper water, in metres, it swims.
const _WADING_DEPTH: float = 1.25
## It walks up a ledge as high as this, in metres.
const _STEP_HEIGHT: float = 0.45
const _STICK_DEAD_ZONE: float = 0.2
const _MINIMAP_SIDE: float = 200.0

## In metres a second.
@export var walk_speed: float = 5.0
## While Shift is held.
@export var run_speed: float = 12.0
## How fast a jump begins.
@export var jump_speed: float = 5.5
## Radians for each pixel that the mouse moves.
@export var mouse_sensitivity: float = 0.003
## Whether it shows the minimap and opens the full map.
@export var has_maps: bool = true

## Its eyes.
var camera: Camera3D = Camera3D.new()
## The map in the corner of the screen.
var minimap: VastmapMap = VastmapMap.new()
## The map that M opens.
var full_map: VastmapMap = VastmapMap.new()
## Whether the water is too deep to wade in.
var is_swimming: bool = false

var _terrain: VastmapTerrain
var _underwater: ColorRect = ColorRect.new()


func _init() -> void:
	add_to_group(&"vastmap_targets")
	floor_max_angle = deg_to_rad(52.0)
	floor_snap_length = 0.6
	var capsule := CapsuleShape3D.new()
	capsule.radius = _RADIUS
	capsule.height = _HEIGHT
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	shape.position.y = _HEIGHT / 2.0
	camera.position.y = _EYE_HEIGHT
	camera.near = 0.15
	var screen := CanvasLayer.new()
	for control: Control in [_underwater, minimap, full_map]:
		screen.add_child(control)
	for node: Node in [shape, camera, screen]:
		add_child(node, false, Node.INTERNAL_MODE_FRONT)


func _ready() -> void:
	_underwater.color = Color(0.05, 0.25, 0.35, 0.7)
	_underwater.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_underwater.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	_underwater.hide()
	minimap.visible = has_maps
	minimap.turns_with_target = true
	minimap.mouse_filter = Control.MOUSE_FILTER_IGNORE
	minimap.size = Vector2.ONE * _MINIMAP_SIDE
	minimap.set_anchors_and_offsets_preset(
		Control.PRESET_TOP_RIGHT, Control.PRESET_MODE_KEEP_SIZE, 16
	)
	full_map.hide()
	full_map.follows_target = false
	full_map.metres_per_pixel = 8.0
	full_map.fog = minimap.fog
	full_map.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _unhandled_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	var button := event as InputEventJoypadButton
	var motion := event as InputEventMouseMotion
	var is_new_press: bool = event.is_pressed() and not event.is_echo()
	var is_for_map: bool = key and key.keycode == KEY_M
	is_for_map = is_for_map or (button and button.button_index == JOY_BUTTON_BACK)
	if is_new_press and has_maps and is_for_map:
		show_full_map(not full_map.visible)
	elif event.is_action_pressed(&"ui_cancel"):
		if full_map.visible:
			show_full_map(false)
		else:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseButton and is_new_press:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		look(motion.screen_relative * mouse_sensitivity)


func _physics_process(seconds: float) -> void:
	if not is_instance_valid(_terrain):
		_terrain = get_tree().get_first_node_in_group(&"vastmap_terrains") as VastmapTerrain
		return
	camera.far = 1.5 * _terrain.view_distance
	look(_stick(JOY_AXIS_RIGHT_X, JOY_AXIS_RIGHT_Y) * 2.5 * seconds)
	var depth: float = _depth_under_water()
	is_swimming = depth > _WADING_DEPTH
	_underwater.visible = depth > _EYE_HEIGHT
	var push: Vector2 = _push()
	var is_running: bool = _is_held(KEY_SHIFT, JOY_BUTTON_LEFT_STICK)
	var speed: float = (run_speed if is_running else walk_speed) * (0.5 if is_swimming else 1.0)
	var wanted: Vector3 = global_basis * Vector3(push.x, 0.0, push.y) * speed
	var rise: float = velocity.y + get_gravity().y * seconds
	if is_swimming:
		# It floats with its eyes clear, and dives by looking down.
		rise = clampf(3.0 * (depth - _WADING_DEPTH - 0.1), -1.0, 1.0)
		rise += (
			speed
			* (
				float(_is_held(KEY_SPACE, JOY_BUTTON_A))
				+ push.y * maxf(-camera.rotation.x - 0.4, 0.0)
			)
		)
	elif is_on_floor() and _is_held(KEY_SPACE, JOY_BUTTON_A):
		rise = jump_speed
	velocity = Vector3(wanted.x, rise, wanted.z)
	_step_up(wanted * seconds)
	move_and_slide()


## Turns to the right and down, by some radians.
func look(radians: Vector2) -> void:
	rotate_y(-radians.x)
	camera.rotation.x = clampf(camera.rotation.x - radians.y, -1.5, 1.5)


## Opens the full map in place of the minimap, or closes it.
func show_full_map(is_shown: bool) -> void:
	full_map.visible = is_shown
	minimap.visible = has_maps and not is_shown
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE if is_shown else Input.MOUSE_MODE_CAPTURED
	if is_shown:
		full_map.centre_on_target()
		full_map.grab_focus()


## Metres from its feet up to the surface of the water, or zero on dry land.
func _depth_under_water() -> float:
	var ground: Dictionary = _terrain.get_ground(global_position)
	var water: float = ground.get("water", 0.0)
	var bed: Vector3 = ground.get("position", global_position)
	return bed.y + water - global_position.y if water > 0.0 else 0.0


## Lifts it onto a low ledge that is in its way, such as the end of a bridge.
func _step_up(motion: Vector3) -> void:
	var hit := KinematicCollision3D.new()
	if not is_on_floor() or not test_move(global_transform, motion, hit):
		return
	var lift: Vector3 = Vector3.UP * _STEP_HEIGHT
	var is_ledge: bool = hit.get_angle() > floor_max_angle and hit.get_collider_shape_index() > 0
	if is_ledge and not test_move(global_transform.translated(lift), motion.normalized() * _RADIUS):
		global_position += lift


func _push() -> Vector2:
	if full_map.visible:
		return Vector2.ZERO
	var across: int = (
		int(_is_held(KEY_D) or _is_held(KEY_RIGHT)) - int(_is_held(KEY_A) or _is_held(KEY_LEFT))
	)
	var back: int = (
		int(_is_held(KEY_S) or _is_held(KEY_DOWN)) - int(_is_held(KEY_W) or _is_held(KEY_UP))
	)
	return (Vector2(across, back) + _stick(JOY_AXIS_LEFT_X, JOY_AXIS_LEFT_Y)).limit_length()


## Keys go by their places, so W, A, S and D work on every layout.
func _is_held(key: Key, button: JoyButton = JOY_BUTTON_INVALID) -> bool:
	var is_pressed: bool = button != JOY_BUTTON_INVALID and Input.is_joy_button_pressed(0, button)
	return not full_map.visible and (is_pressed or Input.is_physical_key_pressed(key))


func _stick(across: JoyAxis, down: JoyAxis) -> Vector2:
	var push := Vector2(Input.get_joy_axis(0, across), Input.get_joy_axis(0, down))
	return push if push.length() > _STICK_DEAD_ZONE else Vector2.ZERO
