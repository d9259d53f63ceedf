extends RefCounted
## What a map looks at. Places are subtracted from its centre as whole numbers, so its pixels are
## as exact at the edge of the world as at the middle.

const View := preload("map_view.gd")
const EDGE: int = 1 << 62
const CLOSEST: float = 0.125
const FURTHEST: float = 1 << 36

var x: int = 0
var z: int = 0
## Metres from the corner of that block.
var offset: Vector2 = Vector2.ZERO
var metres_per_pixel: float = 1.0:
	set(value):
		metres_per_pixel = clampf(value, CLOSEST, FURTHEST)
## Radians by which the map is turned clockwise.
var turn: float = 0.0
var size: Vector2 = Vector2.ZERO


## The level of detail whose samples are nearest in size to a pixel.
func level() -> int:
	return maxi(0, roundi(log(metres_per_pixel) / log(2.0)))


## Pixels from the middle to a block's corner, before the map is turned.
func unturned(block_x: int, block_z: int) -> Vector2:
	return (Vector2(float(block_x - x), float(block_z - z)) - offset) / metres_per_pixel


func to_pixel(block_x: int, block_z: int) -> Vector2:
	return size / 2.0 + unturned(block_x, block_z).rotated(turn)


## The block under a pixel, as `x` and `z`.
func to_block(pixel: Vector2) -> Dictionary:
	var metres: Vector2 = offset + (pixel - size / 2.0).rotated(-turn) * metres_per_pixel
	return {"x": _moved(x, metres.x), "z": _moved(z, metres.y)}


## Drags the map by some pixels.
func pan(pixels: Vector2) -> void:
	var metres: Vector2 = offset - pixels.rotated(-turn) * metres_per_pixel
	x = _moved(x, metres.x)
	z = _moved(z, metres.y)
	offset = metres - metres.floor()


## Magnifies by a factor, keeping what is under a pixel where it is.
func zoom_at(pixel: Vector2, factor: float) -> void:
	pan(size / 2.0 - pixel)
	metres_per_pixel /= factor
	pan(pixel - size / 2.0)


## The first and the last block that it shows before it is turned, as four numbers.
func area() -> PackedInt64Array:
	var reach: Vector2 = size / 2.0 * metres_per_pixel + Vector2.ONE
	return [_moved(x, -reach.x), _moved(z, -reach.y), _moved(x, reach.x), _moved(z, reach.y)]


## Becomes an upright view that holds another, with some pixels to spare on every side.
func surround(other: View, margin: float) -> void:
	x = other.x
	z = other.z
	metres_per_pixel = other.metres_per_pixel
	size = other.size if other.turn == 0.0 else Vector2.ONE * other.size.length()
	size += Vector2.ONE * 2.0 * (margin + 1.0 / metres_per_pixel)


static func _moved(block: int, metres: float) -> int:
	return clampi(block + floori(metres), -EDGE, EDGE)
