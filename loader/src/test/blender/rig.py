"""Builds a rigged, morphed and textured scene, and exports it in three formats.

blender --background --factory-startup --python rig.py -- FOLDER
"""

import json
import math
import os
import sys

import bpy

FOLDER = sys.argv[sys.argv.index("--") + 1]
RINGS = 7
SIDES = 6
LAST_FRAME = 48

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 24
scene.frame_start = 0
scene.frame_end = LAST_FRAME


def add(name, data, parent=None):
    added = bpy.data.objects.new(name, data)
    added.parent = parent
    scene.collection.objects.link(added)
    return added


def key(owner, path, values):
    for frame, value in values.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def skeleton():
    rig = add("Rig", bpy.data.armatures.new("Rig"))
    rig.location = (0.5, -1, 0.25)
    rig.rotation_euler = (0, 0, 0.4)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    parent = None
    for level, name in enumerate(("Hip", "Chest", "Head")):
        bone = rig.data.edit_bones.new(name)
        bone.head = (0, 0, level)
        bone.tail = (0, 0, level + 1)
        bone.roll = 0.3 * level
        bone.parent = parent
        parent = bone
    bpy.ops.object.mode_set(mode="OBJECT")
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
    hip, chest, head = rig.pose.bones
    key(hip, "location", {0: (0, 0, 0), 24: (1, 0.2, 0), LAST_FRAME: (0.3, 0, -1)})
    key(chest, "rotation_euler", {0: (0, 0, 0), 18: (1.1, 0.5, 0), LAST_FRAME: (-0.4, 0, 0.9)})
    key(head, "rotation_euler", {0: (0, 0, 0), LAST_FRAME: (0, 2, -0.7)})
    key(head, "scale", {0: (1, 1, 1), 30: (1.5, 1.5, 1.5)})
    return rig


def paint():
    image = bpy.data.images.new("skin", 4, 4)
    image.pixels = [value for i in range(16) for value in (i / 15, 1 - i / 15, i % 2, 1)]
    image.filepath_raw = os.path.join(FOLDER, "skin.png")
    image.file_format = "PNG"
    image.save()
    material = bpy.data.materials.new("Skin")
    material.use_nodes = True
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    tree.links.new(texture.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    return material


def body(rig):
    """A tube along the bones. Its origin is off the rig's, which makes a bind shape matrix."""
    angles = [2 * math.pi * side / SIDES for side in range(SIDES)]
    vertices = [
        (0.3 * math.cos(angle), 0.3 * math.sin(angle), ring / 2 - 1)
        for ring in range(RINGS)
        for angle in angles
    ]
    faces = [
        (low + side, low + (side + 1) % SIDES, low + SIDES + (side + 1) % SIDES, low + SIDES + side)
        for low in range(0, (RINGS - 1) * SIDES, SIDES)
        for side in range(SIDES)
    ]
    faces.append(tuple(range((RINGS - 1) * SIDES, RINGS * SIDES)))
    mesh = bpy.data.meshes.new("Body")
    mesh.from_pydata(vertices, [], faces)
    uvs = mesh.uv_layers.new()
    for loop in mesh.loops:
        ring, side = divmod(loop.vertex_index, SIDES)
        uvs.data[loop.index].uv = (side / SIDES, ring / RINGS)
    mesh.materials.append(paint())
    tube = add("Body", mesh, rig)
    tube.location = (0, 0, 1)
    for level, bone in enumerate(rig.data.bones):
        group = tube.vertex_groups.new(name=bone.name)
        for vertex in mesh.vertices:
            height = min(2.5, max(0.5, vertex.co.z + 1))
            weight = 1 - abs(height - level - 0.5)
            if weight > 0:
                group.add([vertex.index], weight, "REPLACE")
    tube.modifiers.new("Rig", "ARMATURE").object = rig
    tube.shape_key_add(name="Basis")
    belly = tube.shape_key_add(name="Belly")
    for point in belly.data[2 * SIDES : 4 * SIDES]:
        point.co.x *= 3
    belly.value = 0.5
    crest = tube.shape_key_add(name="Crest", from_mix=False)
    for point in crest.data[-SIDES:]:
        point.co.z += 0.8
    return crest


def flag():
    mesh = bpy.data.meshes.new("Flag")
    mesh.from_pydata([(0, 0, 0), (1, 0, 0), (0, 0, 0.5)], [], [(0, 1, 2)])
    cloth = add("Flag", mesh)
    key(cloth, "location", {0: (-2, 0, 0), 15: (-2, 1, 2), LAST_FRAME: (-2, 0, 0)})
    key(cloth, "rotation_euler", {0: (0, 0, 0), 27: (0.5, 0, 7), LAST_FRAME: (0, 0, 0)})


def vertices_at(frame):
    """Where Blender itself has the vertices, with Y up."""
    scene.frame_set(frame)
    graph = bpy.context.evaluated_depsgraph_get()
    shown = [each.evaluated_get(graph) for each in scene.objects if each.type == "MESH"]
    points = [each.matrix_world @ vertex.co for each in shown for vertex in each.data.vertices]
    return [(point.x, point.z, -point.y) for point in points]


def export(name):
    path = os.path.join(FOLDER, name)
    with open(path + ".json", "w") as out:
        json.dump({frame / 24: vertices_at(frame) for frame in range(0, LAST_FRAME + 1, 6)}, out)
    scene.frame_set(0)
    bpy.ops.export_scene.gltf(filepath=path + ".glb")
    scene.frame_set(0)
    bpy.ops.export_scene.fbx(
        filepath=path + ".fbx",
        use_mesh_modifiers=False,
        bake_anim_use_all_actions=False,
        bake_anim_use_nla_strips=False,
        bake_anim_simplify_factor=0,
        path_mode="RELATIVE",
    )
    scene.frame_set(0)
    bpy.ops.wm.collada_export(filepath=path + ".dae", include_shapekeys=True)


armature = skeleton()
shape = body(armature)
flag()
export("rig")

# The Collada exporter saves objects as they are at the last frame, so this has another rest pose.
key(armature, "location", {0: (0.5, -1, 0.25), LAST_FRAME: (3, 0, 1)})
export("travel")

# It writes no curve for a shape key.
key(shape, "value", {0: 0, 20: 1, LAST_FRAME: 0.25})
export("morph")
