"""Run inside Blender: imports a .glb and writes where one animation puts its joints and mesh.

blender --background --python blender_poses.py -- FILE.glb ANIMATION OUT.json FRAME...
"""

import json
import sys

import numpy

# Blender 3.4's importer still uses this alias, which Debian 12's NumPy has dropped.
numpy.bool = bool

import bpy  # noqa: E402


def y_up(point):
    return [point.x, point.z, -point.y]


def lowest_vertex(armature):
    graph = bpy.context.evaluated_depsgraph_get()
    skinned = [o for o in bpy.data.objects if o.type == "MESH" and o.find_armature() == armature]
    return min(
        (o.matrix_world @ vertex.co).z
        for o in skinned
        for vertex in o.evaluated_get(graph).data.vertices
    )


def read(path, clip, frames):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 24
    bpy.ops.import_scene.gltf(filepath=path)
    armature = next(o for o in bpy.data.objects if o.type == "ARMATURE")
    tracks = armature.animation_data.nla_tracks
    armature.animation_data.action = tracks[clip].strips[0].action
    poses = []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        bones = armature.pose.bones
        poses.append({bone.name: y_up(armature.matrix_world @ bone.head) for bone in bones})
    return {
        "poses": poses,
        "lowest": lowest_vertex(armature),
        "animations": sorted(track.name for track in tracks),
        "images": sorted(list(image.size) for image in bpy.data.images),
    }


def main():
    path, clip, out, *frames = sys.argv[sys.argv.index("--") + 1 :]
    with open(out, "w", encoding="utf-8") as file:
        json.dump(read(path, clip, map(int, frames)), file)


main()
