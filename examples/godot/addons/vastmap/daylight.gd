extends WorldEnvironment
## The sky and the sun that a [VastmapTerrain] adds to a scene without any.


func _ready() -> void:
	var sun: DirectionalLight3D = $Sun
	# The Compatibility renderer adds a light that has shadows in sRGB, which makes it far brighter.
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		sun.light_energy = 0.32
		environment.ambient_light_energy = 0.47
		# So weak a sun would be a dark spot in the sky.
		sun.sky_mode = DirectionalLight3D.SKY_MODE_LIGHT_ONLY
	# A scene that has a sun of its own keeps that one.
	for light: Node in get_tree().root.find_children("", "DirectionalLight3D", true, false):
		sun.visible = sun.visible and light == sun
