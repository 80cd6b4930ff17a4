// Reads an ANPK package by the sizes of its chunks. It shares no code with src/.

function chunksIn(bytes) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += 8 + 4 * Math.ceil(chunks.at(-1).body.length / 4))
    chunks.push({
      tag: bytes.toString('latin1', at, at + 4),
      body: bytes.subarray(at + 8, at + 8 + bytes.readUInt32LE(at + 4)),
    });
  return chunks;
}

const textOf = (bytes) => bytes.toString('latin1').split('\0')[0];

function trackOf({ body }) {
  const [head, keys] = chunksIn(body);
  const width = { KR00: 5, KRT0: 8 }[keys.tag];
  const numbers = [...new Float32Array(Uint8Array.from(keys.body).buffer)];
  return {
    bone: textOf(head.body.subarray(0, 28)),
    id: head.body.readInt32LE(40),
    type: keys.tag,
    keys: Array.from({ length: head.body.readUInt32LE(28) }, (_, key) => {
      const own = numbers.slice(key * width, (key + 1) * width);
      return { stored: own.slice(0, 4), position: own.slice(4, -1), seconds: own.at(-1) };
    }),
  };
}

/** By name, each with its bytes and its tracks. */
export function readAnpk(bytes) {
  // An archive's entry has padding after the package.
  const padded = Buffer.from(bytes);
  const [file] = chunksIn(padded.subarray(0, 8 + padded.readUInt32LE(4)));
  const [info, ...rest] = chunksIn(file.body);
  const animations = {};
  for (let at = 0; at < rest.length; at += 2) {
    const { body } = rest[at + 1];
    animations[textOf(rest[at].body)] = { bytes: body, tracks: chunksIn(body).slice(1).map(trackOf) };
  }
  return { tag: file.tag, name: textOf(info.body.subarray(4)), animations };
}
