extends RefCounted
## Makes values on the worker threads, a few at a time, each under a key.

const MAX_RUNNING: int = 2

## By key: the task's id, and an array for its result.
var _running: Dictionary[Variant, Array] = {}


## Begins to make a value, unless that one or too many are under way. Says whether it has begun.
func begin(key: Variant, make: Callable) -> bool:
	if _running.has(key) or _running.size() >= MAX_RUNNING:
		return false
	var result: Array = []
	_running[key] = [WorkerThreadPool.add_task(_make_into.bind(result, make)), result]
	return true


## Those of the tasks under way.
func keys() -> Array:
	return _running.keys()


## The values that were finished since the last call, by key.
func take_finished() -> Dictionary:
	var finished: Dictionary = {}
	for key: Variant in _running.keys():
		var id: int = _running[key][0]
		if WorkerThreadPool.is_task_completed(id):
			WorkerThreadPool.wait_for_task_completion(id)
			finished[key] = _running[key][1][0]
			_running.erase(key)
	return finished


## Waits for the tasks under way, and drops their values.
func abandon() -> void:
	for task: Array in _running.values():
		var id: int = task[0]
		WorkerThreadPool.wait_for_task_completion(id)
	_running.clear()


static func _make_into(result: Array, make: Callable) -> void:
	result.append(make.call())
