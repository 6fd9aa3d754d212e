# A cartoon person of inked, cel-shaded balls and limbs, hung on Skit's joints.
extends Spatial

const INK_M = 0.008
const MOUTH_HEIGHTS = {"X": 0.15, "A": 0.1, "B": 0.4, "C": 0.7, "D": 1.0, "G": 0.3}
# From, to, radius in metres, and colour.
const TRUNK = [["hips", "chest", 0.16, "main"], ["chest", "head", 0.05, "skin"]]
const LIMBS = [
	["upper_arm", "forearm", 0.055, "main"],
	["forearm", "hand", 0.05, "main"],
	["hand", "hand", 0.065, "skin"],
	["thigh", "shin", 0.075, "second"],
	["shin", "foot", 0.065, "second"],
	["foot", "toe", 0.06, "shoes"],
]

var bones = []
var head = Spatial.new()
var eyes = []
var mouth
var shadow


func _init(colors):
	var rows = TRUNK + [["upper_arm.L", "upper_arm.R", 0.08, "main"]]
	for limb in LIMBS:
		for side in [".L", ".R"]:
			rows.append([limb[0] + side, limb[1] + side, limb[2], limb[3]])
	for row in rows:
		var capsule = CapsuleMesh.new()
		capsule.radius = row[2]
		capsule.radial_segments = 12
		capsule.rings = 3
		bones.append([row[0], row[1], _add(self, capsule, colors[row[3]])])

	add_child(head)
	_ball(head, Vector3.ZERO, Vector3(0.19, 0.21, 0.19), colors.skin)
	_ball(head, Vector3(0, 0.07, -0.04), Vector3(0.2, 0.18, 0.19), colors.hair)
	_ball(head, Vector3(0, -0.03, 0.19), Vector3.ONE * 0.03, colors.skin)
	mouth = _ball(head, Vector3(0, -0.11, 0.155), Vector3(0.06, 0.04, 0.02), "#5A2030")
	for x in [-0.07, 0.07]:
		var eye = _ball(head, Vector3(x, 0.03, 0.165), Vector3(0.042, 0.052, 0.025), "#FFFFFF")
		_ball(eye, Vector3(0, 0, 0.8), Vector3.ONE * 0.45, "#241A2E")
		eyes.append(eye)
		_ball(head, Vector3(x, 0.11, 0.155), Vector3(0.045, 0.012, 0.015), colors.hair)
		_ball(head, Vector3(x * 2.7, -0.01, 0), Vector3(0.025, 0.045, 0.03), colors.skin)
	shadow = _ball(self, Vector3.ZERO, Vector3(0.35, 0.004, 0.25), "#6A5650")


func pose(actor):
	for bone in bones:
		var from = _point(actor.points[bone[0]])
		var to = _point(actor.points[bone[1]]) + Vector3(0.001, 0.001, 0)
		var mesh = bone[2].mesh
		if mesh.mid_height == 1:  # Its first pose gives it its length.
			mesh.mid_height = from.distance_to(to)
		var middle = Transform(Basis(), (from + to) / 2)
		bone[2].transform = middle.looking_at(to, Vector3(0.3, 0.1, 1))
	var centre = _point(actor.points.head) + Vector3(0, 0.15, 0)
	var gaze = _point(actor.points.eyes) - centre
	head.transform = Transform(Basis(Vector3.UP, atan2(gaze.x, gaze.z)), centre)
	mouth.scale.y = 0.04 * MOUTH_HEIGHTS.get(actor.mouth, 0.6)
	for eye in eyes:
		eye.scale.y = 0.052 * max(actor.eyesOpen, 0.1)
	shadow.translation = _point(actor.position)


static func _point(xyz):
	return Vector3(xyz[0], xyz[1], xyz[2])


func _ball(parent, centre, radii, color):
	var sphere = SphereMesh.new()
	sphere.radial_segments = 20
	sphere.rings = 10
	var ball = _add(parent, sphere, color, radii.length() / sqrt(3))
	ball.translation = centre
	ball.scale = radii
	return ball


# The ink is the inside of a slightly larger copy.
func _add(parent, mesh, color, scaled_by = 1):
	var ink = SpatialMaterial.new()
	ink.flags_unshaded = true
	ink.albedo_color = Color("#2E2038")
	ink.params_cull_mode = SpatialMaterial.CULL_FRONT
	ink.params_grow = true
	ink.params_grow_amount = min(INK_M / scaled_by, 0.15)
	var paint = SpatialMaterial.new()
	paint.albedo_color = Color(color)
	paint.params_diffuse_mode = SpatialMaterial.DIFFUSE_TOON
	paint.params_specular_mode = SpatialMaterial.SPECULAR_DISABLED
	paint.roughness = 0.05
	paint.next_pass = ink
	var instance = MeshInstance.new()
	instance.mesh = mesh
	instance.material_override = paint
	parent.add_child(instance)
	return instance
