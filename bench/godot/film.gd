# Draws the sets, cast and cameras in the JSON at $FILM_PLAN, which bench/godot_film.py makes, and
# sends each frame as RGB to the port at $FILM_PORT on this machine.
extends Spatial

const Figure = preload("res://figure.gd")

var plan
var sets = {}
var cast = {}
var camera = Camera.new()
var encoder = StreamPeerTCP.new()


func _ready():
	var file = File.new()
	file.open(OS.get_environment("FILM_PLAN"), File.READ)
	plan = parse_json(file.get_as_text())
	for id in plan.sets:
		sets[id] = _build_set(plan.sets[id])
		add_child(sets[id])
	for id in plan.cast:
		cast[id] = Figure.new(plan.cast[id])
		add_child(cast[id])
	var sun = DirectionalLight.new()
	sun.rotation_degrees = Vector3(-35, 40, 0)
	sun.light_energy = 0.12
	add_child(sun)
	camera.environment = Environment.new()
	camera.environment.ambient_light_color = Color(0.75, 0.75, 0.75)
	camera.near = 0.3
	add_child(camera)

	# These compile the shaders, and are neither sent nor timed.
	for i in range(0, plan.frames.size(), 48):
		_show(plan.frames[i])
		yield(VisualServer, "frame_post_draw")
	encoder.connect_to_host("127.0.0.1", int(OS.get_environment("FILM_PORT")))
	while encoder.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	for frame in plan.frames:
		_show(frame)
		yield(VisualServer, "frame_post_draw")
		encoder.put_data(get_viewport().get_texture().get_data().get_data())
	encoder.disconnect_from_host()
	get_tree().quit()


func _show(frame):
	for id in sets:
		sets[id].visible = id == frame.scene
	for id in cast:
		cast[id].visible = id in frame.actors
		if cast[id].visible:
			cast[id].pose(frame.actors[id])
	camera.fov = frame.camera.fovDeg
	camera.look_at_from_position(
		Figure._point(frame.camera.position), Figure._point(frame.camera.target), Vector3.UP
	)


static func _unit_mesh(shape):
	var mesh = CubeMesh.new()
	if shape == "wall":
		mesh = QuadMesh.new()
		mesh.size = Vector2(2, 2)
	elif shape != "box":
		mesh = SphereMesh.new() if shape == "ball" else CylinderMesh.new()
		mesh.radial_segments = 20
		mesh.rings = 8 if shape == "ball" else 0
	return mesh


static func _placed(place):
	var turn = Figure._point(place.turnDeg) * PI / 180
	return Transform(Basis(turn), Figure._point(place.position))


# One mesh, with its light painted on: the cheapest way that Godot has to draw a set.
func _build_set(pieces):
	var surface = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	var light = Vector3(0.4, 0.7, 0.6).normalized()
	for piece in pieces:
		var turned = _placed(piece.owner) * _placed(piece)
		var arrays = _unit_mesh(piece.shape).get_mesh_arrays()
		var half = Figure._point(piece.sizeM) / 2
		for index in range(6) if piece.shape == "wall" else arrays[Mesh.ARRAY_INDEX]:
			var facing = turned.basis.xform(arrays[Mesh.ARRAY_NORMAL][index]).dot(light)
			surface.add_color(Color(piece.color).darkened(0.12 * (1 - facing)))
			surface.add_vertex(turned.xform(arrays[Mesh.ARRAY_VERTEX][index] * half))
	surface.index()
	var paint = SpatialMaterial.new()
	paint.flags_unshaded = true
	paint.vertex_color_use_as_albedo = true
	var instance = MeshInstance.new()
	instance.mesh = surface.commit()
	instance.material_override = paint
	return instance
