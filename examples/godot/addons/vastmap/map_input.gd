extends RefCounted
## Pans and zooms a map with a mouse, a trackpad, fingers, keys or a gamepad.

## A click, a tap or the accept button has chosen a pixel.
signal chosen(pixel: Vector2)

const View := preload("map_view.gd")
const ZOOM_PER_NOTCH: float = 1.25
## Pixels, and doublings of the zoom, for each second of a held stick or key.
const PAN_SPEED: float = 700.0
const ZOOM_SPEED: float = 2.0
## A press that moves further than this many pixels is a drag.
const TAP_SLACK: float = 6.0

## Whether a key or a stick last moved the map, so that its middle is what is chosen.
var aims_at_middle: bool = false

var _fingers: Dictionary[int, Vector2] = {}
var _dragged: float = 0.0


## Says whether the event was for the map.
func handle(event: InputEvent, view: View) -> bool:
	# Godot repeats a finger as a mouse.
	if event.device == InputEvent.DEVICE_ID_EMULATION:
		return true
	if event is InputEventMouseButton:
		_press(event as InputEventMouseButton, view)
	elif event is InputEventMouseMotion:
		var motion := event as InputEventMouseMotion
		if motion.button_mask & (MOUSE_BUTTON_MASK_LEFT | MOUSE_BUTTON_MASK_MIDDLE):
			_drag(motion.relative, view)
	elif event is InputEventPanGesture:
		view.pan(-12.0 * (event as InputEventPanGesture).delta)
	elif event is InputEventMagnifyGesture:
		var pinch := event as InputEventMagnifyGesture
		view.zoom_at(pinch.position, pinch.factor)
	elif event is InputEventScreenTouch:
		_touch(event as InputEventScreenTouch)
	elif event is InputEventScreenDrag:
		_slide(event as InputEventScreenDrag, view)
	elif event.is_action_pressed(&"ui_accept") or _is_accept_button(event):
		chosen.emit(view.size / 2.0)
	else:
		return [&"ui_left", &"ui_right", &"ui_up", &"ui_down"].any(event.is_action)
	return true


## Follows the sticks, the shoulder buttons and the keys that are held.
func poll(view: View, seconds: float) -> void:
	var push: Vector2 = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	view.pan(-push * PAN_SPEED * seconds)
	aims_at_middle = aims_at_middle or push != Vector2.ZERO
	var closer: bool = (
		Input.is_joy_button_pressed(0, JOY_BUTTON_RIGHT_SHOULDER)
		or Input.is_key_pressed(KEY_PAGEUP)
	)
	var further: bool = (
		Input.is_joy_button_pressed(0, JOY_BUTTON_LEFT_SHOULDER)
		or Input.is_key_pressed(KEY_PAGEDOWN)
	)
	if closer != further:
		view.zoom_at(view.size / 2.0, pow(2.0, ZOOM_SPEED * (seconds if closer else -seconds)))


func _is_accept_button(event: InputEvent) -> bool:
	var button := event as InputEventJoypadButton
	return button != null and button.pressed and button.button_index == JOY_BUTTON_A


func _press(event: InputEventMouseButton, view: View) -> void:
	var notches: float = event.factor if event.factor > 0.0 else 1.0
	if event.button_index == MOUSE_BUTTON_WHEEL_UP and event.pressed:
		view.zoom_at(event.position, pow(ZOOM_PER_NOTCH, notches))
	elif event.button_index == MOUSE_BUTTON_WHEEL_DOWN and event.pressed:
		view.zoom_at(event.position, pow(ZOOM_PER_NOTCH, -notches))
	elif event.button_index == MOUSE_BUTTON_LEFT:
		_begin_or_end(event.pressed, event.position)


func _touch(event: InputEventScreenTouch) -> void:
	if event.pressed:
		_fingers[event.index] = event.position
	else:
		_fingers.erase(event.index)
	if _fingers.size() == int(event.pressed):
		_begin_or_end(event.pressed, event.position)
	else:
		_dragged = INF


func _begin_or_end(is_pressed: bool, pixel: Vector2) -> void:
	aims_at_middle = false
	if is_pressed:
		_dragged = 0.0
	elif _dragged < TAP_SLACK:
		chosen.emit(pixel)


func _drag(pixels: Vector2, view: View) -> void:
	_dragged += pixels.length()
	view.pan(pixels)


func _slide(event: InputEventScreenDrag, view: View) -> void:
	var before: Vector2 = _fingers.get(event.index, event.position)
	_fingers[event.index] = event.position
	_drag((event.position - before) / _fingers.size(), view)
	for index: int in _fingers:
		var other: Vector2 = _fingers[index]
		if _fingers.size() == 2 and index != event.index and other != before:
			var factor: float = other.distance_to(event.position) / other.distance_to(before)
			view.zoom_at((other + event.position) / 2.0, maxf(factor, 0.1))
