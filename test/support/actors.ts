import { existsSync, readFileSync } from 'node:fs';
import { Logger, NodeIO } from '@gltf-transform/core';
import { modelFromDff } from '../../src/animation/model/from-dff.js';
import { readDff } from '../../src/formats/renderware/dff.js';
import { sceneToGlb } from '../../src/render/gltf/scene.js';
import { stageOf } from '../../src/stage/build.js';
import { edited, sceneOf } from './open-scene.js';

const demoUrl = (name) => new URL(`../../seed/demo/demo-sa/${name}`, import.meta.url);
export const demoFile = (name) => readFileSync(demoUrl(name));
export const modelIn = (bytes) => modelFromDff(readDff(bytes));

const models = {};
export const demoModel = (name) =>
  /^\w+$/.test(name) && existsSync(demoUrl(`${name}.dff`))
    ? (models[name] ??= modelIn(demoFile(`${name}.dff`)))
    : undefined;

/** A scene of the demo, made short so that it has few frames. */
export function demoScene(name, factor = 0.05) {
  const files = ['cut', 'dat', 'ifp'].map((role) => [role, demoFile(`${name}.${role}`)]);
  return edited(sceneOf('SAN_ANDREAS', Object.fromEntries(files), name), { retime: { factor } });
}

export const glbOf = (scene, modelOf = demoModel) => sceneToGlb(stageOf(scene, { modelOf })).bytes;

/** Changes a .glb with glTF-Transform. `named('csmara', 'head')` is the head below csmara. */
export async function edit(bytes, change) {
  const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const document = await io.readBinary(bytes);
  const root = document.getRoot();
  const channels = root.listAnimations().flatMap((animation) => animation.listChannels());
  for (const channel of channels) if (!channel.getTargetNode()) channel.dispose();
  const below = (node) => node.listChildren().flatMap((child) => [child, ...below(child)]);
  const named = (...names) =>
    names.reduce((above, name) => below(above).find((node) => node.getName() === name), root.listScenes()[0]);
  const numbers = (type, values) =>
    document
      .createAccessor()
      .setType(type)
      .setArray(Float32Array.from(values.flat()))
      .setBuffer(root.listBuffers()[0]);
  function animate(node, path, times, values) {
    const [animation = document.createAnimation()] = root.listAnimations();
    for (const old of animation.listChannels())
      if (old.getTargetNode() === node && old.getTargetPath() === path) old.dispose();
    const sampler = document.createAnimationSampler();
    sampler.setInput(numbers('SCALAR', times)).setOutput(numbers(`VEC${values[0].length}`, values));
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
  }
  function add(name) {
    const node = document.createNode(name).setMesh(root.listMeshes().at(-1));
    root.listScenes()[0].addChild(node);
    return node;
  }
  change({ root, named, animate, add });
  return io.writeBinary(document);
}
