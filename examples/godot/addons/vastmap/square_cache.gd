extends RefCounted
## Keeps something for each square of a world, such as a tile of its map, and makes that on the
## worker threads. A key is a square's log2 of blocks a side, its column and its row.

const Tasks := preload("background_tasks.gd")
## Blocks lie within plus and minus this.
const EDGE: int = 1 << 62

## Makes the value of a key, on a worker.
var make: Callable
## Turns that into what is kept, on the main thread.
var finish: Callable = func(value: Variant) -> Variant: return value
## How many values it keeps besides those that are wanted.
var spare: int = 96
## Whether all that is wanted is up to date.
var is_complete: bool = false

var _wanted: Array[PackedInt64Array] = []
var _values: Dictionary[PackedInt64Array, Variant] = {}
var _stale: Dictionary[PackedInt64Array, bool] = {}
var _begun: Dictionary[PackedInt64Array, bool] = {}
var _tasks: Tasks = Tasks.new()


## The keys of the squares that a rectangle of blocks touches, from its middle outward.
static func keys_over(log_side: int, area: PackedInt64Array) -> Array[PackedInt64Array]:
	var ends: Array[int] = []
	for block: int in area:
		ends.append(clampi(block, -EDGE, EDGE - 1) >> log_side)
	var keys: Array[PackedInt64Array] = []
	for row: int in ends[3] - ends[1] + 1:
		for column: int in ends[2] - ends[0] + 1:
			keys.append(PackedInt64Array([log_side, ends[0] + column, ends[1] + row]))
	var steps := func(key: PackedInt64Array) -> int:
		return absi(2 * key[1] - ends[0] - ends[2]) + absi(2 * key[2] - ends[1] - ends[3])
	keys.sort_custom(
		func(one: PackedInt64Array, other: PackedInt64Array) -> bool:
			return steps.call(one) < steps.call(other)
	)
	return keys


## The value of a key, or null. One that is out of date stays until its successor is ready.
func find(key: PackedInt64Array) -> Variant:
	return _values.get(key)


## Says which squares to make, the most urgent first.
func want(keys: Array[PackedInt64Array]) -> void:
	if keys != _wanted:
		_wanted = keys
		is_complete = false


## Takes in what is finished, and begins what is missing. Says whether any value has changed.
func poll() -> bool:
	if is_complete:
		return false
	var finished: Dictionary = _tasks.take_finished()
	for key: PackedInt64Array in finished:
		if _begun.erase(key):
			_values.erase(key)
			_values[key] = finish.call(finished[key])
	is_complete = true
	for key: PackedInt64Array in _wanted:
		if _stale.has(key) or not _values.has(key):
			is_complete = false
			if _tasks.begin(key, make.bind(key)):
				_stale.erase(key)
				_begun[key] = true
	is_complete = is_complete and _begun.is_empty()
	if not finished.is_empty():
		_drop_oldest()
	return not finished.is_empty()


## Makes again the squares that a rectangle of blocks touches.
func invalidate(from_x: int, from_z: int, to_x: int, to_z: int) -> void:
	for key: PackedInt64Array in _values.keys() + _begun.keys():
		var is_beside: bool = key[1] < from_x >> key[0] or key[1] > to_x >> key[0]
		if not is_beside and key[2] >= from_z >> key[0] and key[2] <= to_z >> key[0]:
			_stale[key] = true
			is_complete = false


## Forgets every value, and those under way too.
func clear() -> void:
	_values.clear()
	_stale.clear()
	_begun.clear()
	is_complete = false


## Waits for the workers. Call it before the owner of [member make] is freed.
func stop() -> void:
	_tasks.abandon()
	clear()


func _drop_oldest() -> void:
	for key: PackedInt64Array in _values.keys():
		if _values.size() > _wanted.size() + spare and not _wanted.has(key):
			_values.erase(key)
			_stale.erase(key)
