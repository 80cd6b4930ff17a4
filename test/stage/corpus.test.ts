import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { modelFromDff } from '../../src/animation/model/from-dff.js';
import { clipFromIfp } from '../../src/animation/model/from-ifp.js';
import { poseBones, posedVertices } from '../../src/animation/model/pose.js';
import { readIfp } from '../../src/formats/ifp/read.js';
import { readDff, texturesOf } from '../../src/formats/renderware/dff.js';
import { decodePixels } from '../../src/formats/renderware/pixels.js';
import { readTxd } from '../../src/formats/renderware/txd.js';
import { readWad, wadStream } from '../../src/formats/wad/read.js';
import { channelsOf, decodeTrack } from '../../src/formats/wad/tracks.js';
import { corpusPath, describeCorpus } from '../support/corpus.js';
import { expectNear } from '../support/near.js';

const expected = (folder) => JSON.parse(readFileSync(corpusPath(`${folder}/expected.json`), 'utf8'));
const sum = (numbers) => numbers.reduce((total, value) => total + value, 0);

function modelFile(path) {
  const [, entry] = path.split('cutscene.img/');
  const bytes = readFileSync(corpusPath(`models/${entry ? 'cutscene.img' : path}`));
  if (!entry) return bytes;
  const at = bytes.toString('latin1').toLowerCase().indexOf(entry) - 8;
  return bytes.subarray(2048 * bytes.readUInt32LE(at)).subarray(0, 2048 * bytes.readUInt16LE(at + 4));
}

describeCorpus('real models', () => {
  test('have the figures of an independent reader', () => {
    for (const [path, wanted] of Object.entries(expected('models').dff)) {
      const dff = readDff(modelFile(path));
      const { frames, geometries, boneIds } = dff;
      const parentOf = (id) =>
        boneIds.indexOf(frames[frames.find((frame) => frame.boneId === id).parent]?.boneId);
      expect({
        version: `0x${dff.version.toString(16)}`,
        clumps: dff.clumpCount,
        frames: frames.length,
        atomics: dff.atomics.length,
        geometries: geometries.length,
        vertices: sum(geometries.map(({ positions }) => positions.length / 3)),
        triangles: sum(
          geometries.flatMap(({ surfaces }) => surfaces.map(({ indices }) => indices.length / 3)),
        ),
        skinned: geometries.some(({ skin }) => skin),
        boneIds: boneIds.length ? boneIds : null,
        boneParents: boneIds.length ? boneIds.map(parentOf) : null,
        textures: texturesOf(dff),
      }).toEqual(wanted);
    }
  });

  test('have its pixels', () => {
    for (const [path, wanted] of Object.entries(expected('models').txd)) {
      const { textures, diagnostics } = readTxd(modelFile(path));
      expect([textures.length, diagnostics]).toEqual([wanted.length, []]);
      wanted.forEach(({ mean, probe, ...facts }, index) => {
        expect(textures[index]).toMatchObject(facts);
        const rgba = decodePixels(textures[index]);
        const at = 4 * (Math.floor(facts.height / 3) * facts.width + Math.floor(facts.width / 4));
        expectNear(rgba.subarray(at, at + 4), probe, 2);
        const means = [0, 0, 0, 0];
        for (let byte = 0; byte < rgba.length; byte++) means[byte % 4] += (4 * rgba[byte]) / rgba.length;
        expectNear(means, mean, 2);
      });
    }
  });

  test('take its poses', () => {
    for (const { model: path, ifp, animation, samples } of expected('models').poses) {
      const { bones, meshes } = modelFromDff(readDff(modelFile(path)));
      const bytes = readFileSync(corpusPath(`models/${ifp}`));
      const own = readIfp(bytes).animations.filter(({ name }) => name === animation);
      const clip = clipFromIfp(bytes, own, bones, meshes[0].skin ? 'ID' : 'NAME');
      for (const { time, bones: places, frames, vertex100, min, max } of samples) {
        const pose = poseBones(bones, clip, time);
        for (const [key, place] of Object.entries(places ?? frames)) {
          const matrix = pose[bones.findIndex(({ id, name }) => String(id ?? name) === key)];
          expectNear(matrix.subarray(12, 15), place.origin ?? place, 0.002);
          if (place.yAxis) expectNear(matrix.subarray(4, 7), place.yAxis, 0.002);
        }
        if (!vertex100) continue;
        const vertices = posedVertices(meshes[0], pose);
        const along = [0, 1, 2].map((axis) => vertices.filter((_, at) => at % 3 === axis));
        expectNear(vertices.subarray(300, 303), vertex100, 0.002);
        expectNear(
          along.map((values) => Math.min(...values)),
          min,
          0.002,
        );
        expectNear(
          along.map((values) => Math.max(...values)),
          max,
          0.002,
        );
      }
    }
  });
});

describeCorpus('real .wad files', () => {
  test('have the clips, encodings and values of an independent reader', () => {
    for (const [name, wanted] of Object.entries(expected('wad').files)) {
      const { stream, size } = wadStream(readFileSync(corpusPath(`wad/${name}`)));
      const { resource, clips } = readWad(inflateSync(stream));
      expect([size, clips.length]).toEqual([wanted.inflatedBytes, wanted.clips.length]);
      const channels = {};
      clips.forEach((clip, index) => {
        const { name, hash, frames, stride, chunks, seconds, tracks, absSum } = wanted.clips[index];
        expect(clip).toMatchObject({
          name,
          hash: Number(hash),
          frameCount: frames,
          stride,
          tracks: { length: tracks },
        });
        expect(channelsOf(resource, clip.tracks[0])).toHaveLength(chunks);
        for (const { code } of clip.tracks.flatMap((track) => channelsOf(resource, track).flat()))
          channels[code] = (channels[code] ?? 0) + 1;
        const sums = clip.tracks
          .filter(({ type }) => type !== 3)
          .map((track) => sum(decodeTrack(resource, clip, track).map(Math.abs)));
        expectNear([clip.seconds, (100 * sum(sums)) / absSum], [seconds, 100], 0.001);
      });
      expect(channels).toEqual(wanted.channels);
      for (const { clip: clipName, kind, id, encodings, frames, values, runs } of wanted.samples ?? []) {
        const clip = clips.find((each) => each.name === clipName);
        const track = clip.tracks.find((each) => each.kind === kind && each.id === id);
        const decoded = decodeTrack(resource, clip, track);
        const width = decoded.length / clip.frameCount;
        if (encodings) expect(channelsOf(resource, track)[0].map(({ code }) => code)).toEqual(encodings);
        if (runs) expect([...decoded]).toEqual(runs.flatMap(([value, length]) => Array(length).fill(value)));
        else
          frames.forEach((frame, at) =>
            expectNear(decoded.subarray(frame * width, (frame + 1) * width), [values[at]].flat(), 0.001),
          );
      }
    }
  });
});
