# Opens NAME.glb, checks that something in it moves, and renders one frame to NAME.png.
import sys

import bpy
import numpy
from mathutils import Vector

# Blender 3.4's importer uses a name that NumPy has dropped.
numpy.bool = bool

name, frame = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 30
bpy.ops.import_scene.gltf(filepath=name + ".glb")


def vertices_at(number):
    scene.frame_set(number)
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [each.evaluated_get(graph) for each in scene.objects if each.type == "MESH"]
    return [mesh.matrix_world @ vertex.co for mesh in meshes for vertex in mesh.data.vertices]


first, shown = vertices_at(0), vertices_at(int(frame))
assert any((a - b).length > 1e-4 for a, b in zip(first, shown)), "Nothing moves."

scene.camera = next((each for each in scene.objects if each.type == "CAMERA"), None)
if scene.camera is None:
    low, high = (Vector([pick(vertex[axis] for vertex in shown) for axis in range(3)]) for pick in (min, max))
    away = Vector((0.5, 1, 0.3)).normalized() * (high - low).length * 2.4
    bpy.ops.object.camera_add(location=(low + high) / 2 + away, rotation=away.to_track_quat("Z", "Y").to_euler())
    scene.camera = bpy.context.object
    scene.camera.data.clip_end = 10 * away.length

scene.world = bpy.data.worlds.new("Sky")
scene.world.color = (0.7, 0.75, 0.8)
bpy.ops.object.light_add(type="SUN", rotation=(0.7, 0, 2.5))
# Cycles needs no display.
scene.render.engine = "CYCLES"
scene.cycles.samples = 8
scene.cycles.use_denoising = False
scene.render.resolution_x, scene.render.resolution_y = 640, 360
scene.render.filepath = name + ".png"
bpy.ops.render.render(write_still=True)
