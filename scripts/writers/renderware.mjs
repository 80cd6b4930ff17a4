// Writes the DFF and TXD files of the demo, the tests and the benchmark. It shares no code with the readers.

const SAN_ANDREAS_STAMP = 0x1803ffff;

const bytesOf = (numbers) => Buffer.from(numbers.buffer);
export const words = (...values) => bytesOf(Int32Array.from(values.flat()));
export const floats = (values) => bytesOf(Float32Array.from(values.flat()));
const halves = (values) => bytesOf(Uint16Array.from(values));
const padded = (text, size) => Buffer.concat([Buffer.from(text, 'latin1')], size);

function chunk(type, ...parts) {
  const payload = Buffer.concat(parts.flat());
  return Buffer.concat([words(type, payload.length, SAN_ANDREAS_STAMP), payload]);
}
const struct = (...parts) => chunk(0x01, ...parts);
const extension = (...parts) => chunk(0x03, ...parts);
const string = (text) => chunk(0x02, padded(text, (text.length & ~3) + 4));

function frameList(frames, boneIds) {
  const rows = frames.map(({ parent, axes = [1, 0, 0, 0, 1, 0, 0, 0, 1], position = [0, 0, 0] }) =>
    Buffer.concat([floats([axes, position]), words(parent, 0)]),
  );
  const extensions = frames.map(({ name, id }) => {
    const table =
      id === boneIds[0] ? [boneIds.length, 0, 36, ...boneIds.flatMap((own, index) => [own, index, 0])] : [0];
    return extension(
      chunk(0x253f2fe, Buffer.from(name)),
      id === undefined ? [] : chunk(0x11e, words(0x100, id, table)),
    );
  });
  return chunk(0x0e, struct(words(frames.length), rows), extensions);
}

function material({ colour = [255, 255, 255, 255], texture }) {
  const sampler = texture ? chunk(0x06, struct(words(0x1106)), string(texture), string(''), extension()) : [];
  return chunk(
    0x07,
    struct(words(0), Buffer.from(colour), words(0, texture ? 1 : 0), floats([1, 1, 1])),
    sampler,
    extension(),
  );
}

function skinChunk({ joints, weights, inverseBinds }) {
  const used = [...new Set(joints.flat())];
  const header = Buffer.from([inverseBinds.length, used.length, 4, 0, ...used]);
  return chunk(
    0x116,
    header,
    Buffer.from(joints.flat()),
    floats(weights),
    floats(inverseBinds),
    words(0, 0, 0),
  );
}

function geometry({ positions, normals, uvs, surfaces, skin, day, night, isStrip = false }) {
  const flags = 0x42 | (day ? 0x08 : 0) | (uvs ? 0x10004 : 0) | (normals ? 0x10 : 0);
  const triangles = surfaces.flatMap(({ indices }, index) =>
    Array.from({ length: isStrip ? 0 : indices.length / 3 }, (_, at) => [
      indices[3 * at + 1],
      indices[3 * at],
      index,
      indices[3 * at + 2],
    ]),
  );
  const body = struct(
    words(flags, triangles.length, positions.length, 1),
    Buffer.from(day?.flat() ?? []),
    floats(uvs ?? []),
    halves(triangles.flat()),
    floats([0, 0, 0, 10]),
    words(1, normals ? 1 : 0),
    floats(positions),
    floats(normals ?? []),
  );
  const materials = chunk(
    0x08,
    struct(
      words(
        surfaces.length,
        surfaces.map(() => -1),
      ),
    ),
    surfaces.map(material),
  );
  const meshes = surfaces.map(({ indices }, index) => words(indices.length, index, indices));
  const total = surfaces.reduce((sum, { indices }) => sum + indices.length, 0);
  const binMesh = chunk(0x50e, words(Number(isStrip), surfaces.length, total), meshes);
  const atNight = night ? chunk(0x253f2f9, words(1), Buffer.from(night.flat())) : [];
  return chunk(0x0f, body, materials, extension(binMesh, skin ? skinChunk(skin) : [], atNight));
}

/**
 * A frame is { name, parent, id?, axes?, position? }. A mesh is { frame, positions, normals?, uvs?, surfaces, skin?,
 * day?, night? }, with a list for each vertex. `boneIds` is the order in which a skin counts the bones.
 */
export function writeDff({ frames, meshes, boneIds = frames.flatMap(({ id }) => id ?? []) }) {
  const atomics = meshes.map(({ frame }, index) =>
    chunk(0x14, struct(words(frame, index, 5, 0)), extension()),
  );
  const geometries = chunk(0x1a, struct(words(meshes.length)), meshes.map(geometry));
  return chunk(
    0x10,
    struct(words(meshes.length, 0, 0)),
    frameList(frames, boneIds),
    geometries,
    atomics,
    extension(),
  );
}

/** A texture is { name, width, height, data }, with blue, green, red and alpha unless `raster` or `compression` says otherwise. */
export function writeTxd(textures) {
  const rasters = textures.map(
    ({ name, width, height, data, raster = 0x500, compression = '', palette = [], platform = 9 }) =>
      chunk(
        0x15,
        struct(
          words(platform, 0x1106),
          padded(name, 64),
          words(raster),
          compression ? Buffer.from(compression) : words(21),
          halves([width, height]),
          Buffer.from([32, 1, 4, compression ? 8 : 1]),
          Buffer.from(palette),
          words(data.length),
          Buffer.from(data),
        ),
        extension(),
      ),
  );
  return chunk(0x16, struct(halves([textures.length, 2])), rasters, extension());
}
