// Assembles scripts from the published layout. It shares no code with src, so each checks the other.
export type BuiltGame = 'SAN_ANDREAS' | 'VICE_CITY' | 'GTA3';

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const u16 = (value) => Buffer.from(Uint16Array.of(value).buffer);
const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const padded = (name, width) => Buffer.from(`${name}\0`.padEnd(width, '\xcc'), 'latin1');

/** The instructions of one game, each as its bytes. */
export function assembler(game: BuiltGame) {
  const text = (name) => bytes(game === 'SAN_ANDREAS' ? [9] : [], padded(name, 8));
  const int = (value) =>
    Math.abs(value) < 128
      ? bytes([4, value])
      : Math.abs(value) < 32768
        ? bytes([5], u16(value))
        : bytes([1], u32(value));
  const float = (value) => bytes([6], game === 'GTA3' ? u16(value * 16) : Float32Array.of(value).buffer);
  const handle = (number) => bytes([2], u16(number));
  const label = (at) => bytes([1], u32(-at));
  const op = (code, ...operands) => bytes(u16(code), ...operands);
  return {
    load: (scene) => op(0x02e4, text(scene.toUpperCase())),
    name: (name) => op(0x03a4, text(name)),
    title: (key, style = 2) => op(0x00ba, text(key), int(15000), int(style)),
    launch: (mission) => op(0x0417, int(mission)),
    passed: (key) => op(0x0318, text(key)),
    table: (name) => op(0x054c, text(name)),
    area: (area) => op(0x04bb, int(area)),
    clock: (hour, minute) => op(0x00c0, int(hour), int(minute)),
    weather: (weather) => op(0x01b6, int(weather)),
    offset: (...xyz) => op(0x0244, ...xyz.map(float)),
    character: (slot, model) => op(0x023c, int(slot), text(model)),
    model: (id, model) => op(0x02f3, int(id), text(model)),
    object: (id, variable) => op(0x02e5, int(id), handle(variable)),
    play: (variable, animation) => op(0x02e6, handle(variable), text(animation)),
    head: (body, id, variable) => op(0x02f4, handle(body), int(id), handle(variable)),
    face: (variable, animation) => op(0x02f5, handle(variable), text(animation)),
    print: (key, durationMs = 10000) => op(0x00bc, text(key), int(durationMs), int(1)),
    clear: () => op(0x00be),
    fade: () => op(0x016a, int(1500), int(0)),
    /** A loop until the scene's clock has this time. It needs to know where in its mission it stands. */
    wait: (timeMs) => (at) => {
      const test = bytes(op(0x00d6, int(0)), op(0x001a, int(timeMs), handle(40)));
      const body = bytes(op(0x0001, int(0)), op(0x02e8, handle(40)), op(0x0002, label(at)));
      return bytes(test, op(0x004d, label(at + test.length + 7 + body.length)), body);
    },
    /** Sets a time, and calls the loop that `waitLoop` put at the start of the mission. */
    calledWait: (timeMs) => bytes(op(0x0004, handle(44), int(timeMs)), op(0x0050, label(2))),
    waitLoop: () => bytes(op(0), op(0x00d6, int(0)), op(0x001c, handle(44), handle(40))),
  };
}

/** Each block is a list of instructions. */
export function buildScript(game: BuiltGame, { main = [], missions = [], objects = [], footer = null }) {
  const isSanAndreas = game === 'SAN_ANDREAS';
  const blocks = [main, ...missions].map((code) =>
    [...code, u16(0x004e)].reduce(
      (all, next) => bytes(all, next instanceof Function ? next(all.length) : next),
      bytes(),
    ),
  );
  const header = (start) => {
    const ends = blocks.map((_, index) => start + bytes(...blocks.slice(0, index + 1)).length);
    const payloads = [
      Buffer.alloc(16),
      bytes(u32(objects.length + 1), ...['', ...objects].map((name) => padded(name, 24))),
      bytes(
        u32(ends[0]),
        u32(0),
        u32(missions.length),
        isSanAndreas ? u32(0) : [],
        ...ends.slice(0, -1).map(u32),
      ),
      ...(isSanAndreas ? [Buffer.alloc(8), Buffer.alloc(4), Buffer.alloc(8)] : []),
    ];
    return payloads.reduce(
      (all, payload) => bytes(all, [2, 0, 1], u32(all.length + 8 + payload.length), [0], payload),
      bytes(),
    );
  };
  const code = bytes(header(header(0).length), ...blocks);
  return footer ? bytes(code, footer, u32(code.length), '__SBFTR\0') : code;
}

/** A script whose main block titles and launches each of `missions`, given as [title key, ...instructions]. */
export function storyScript(game: BuiltGame, missions, rest = {}) {
  const { title, launch } = assembler(game);
  return buildScript(game, {
    main: missions.flatMap(([key], number) => [title(key), launch(number)]),
    missions: missions.map(([, ...code]) => code),
    ...rest,
  });
}
