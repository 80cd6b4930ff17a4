// As much of San Andreas and CLEO as a script that plays scenes needs. It shares no code with src/,
// and throws at whatever would hang or crash the game.

const PLACE = [2495, -1687, 13.5];
const OFFSET = [10, 20, 1000];
const GLOBALS = { player: 8, character: 12, mission: 1636 };

function must(condition, fault) {
  if (!condition) throw new Error(fault);
}

/** By opcode: the number of operands, and what it does. One that returns true or false is a condition. */
const commandsOf = (game, jump) => ({
  0x0000: [0, () => {}],
  0x0001: [1, () => 'wait'],
  0x0002: [1, (to) => jump(to.value)],
  0x004d: [1, (to) => (game.condition ? undefined : jump(to.value))],
  0x0038: [2, (variable, value) => variable.value === value.value],
  0x0adc: [1, (word) => game.typed.endsWith(word.value) && !(game.typed = '')],
  0x0256: [1, (player) => player.value === 'player' && game.isAlive],
  0x044b: [1, (who) => who.value === 'character' && game.isOnFoot],
  0x01b4: [
    2,
    (player, on) => void (must(player.value === 'player', 'no player'), (game.hasControls = !!on.value)),
  ],
  0x016a: [2, (_, direction) => void (game.isBlack = direction.value === 0)],
  0x077e: [1, (out) => out.store(game.area)],
  0x00a0: [4, (_, ...outs) => outs.forEach((out, axis) => out.store(game.place[axis]))],
  0x0972: [
    4,
    (who, ...to) =>
      void (must(who.value === 'character', 'no one'), (game.place = to.map(({ value }) => value))),
  ],
  0x04d7: [2, (_, on) => void (game.isFrozen = !!on.value)],
  0x04bb: [1, (area) => void (game.area = area.value)],
  0x04e4: [2, () => {}],
  0x03cb: [3, (...at) => void (game.surroundings = at.map(({ value }) => value))],
  0x0373: [0, () => void (game.camera = 'player')],
  0x054c: [1, (name) => void (game.table = name.value)],
  0x02e4: [
    1,
    (name) => {
      must(!game.scene, 'a scene is loaded over another');
      game.scene = {
        name: name.value,
        area: game.area,
        table: game.table,
        loadedAt: game.frame + game.loadFrames,
      };
    },
  ],
  0x06b9: [0, () => game.frame >= game.scene.loadedAt],
  0x08d1: [3, (...outs) => outs.forEach((out, axis) => out.store(OFFSET[axis]))],
  0x02e7: [
    0,
    () => {
      must(game.frame >= game.scene.loadedAt, 'the scene is started before it has loaded');
      must(game.isFrozen && `${game.surroundings}` === `${OFFSET}`, 'the player falls, or there is no set');
      [game.camera, game.scene.endsAt] = ['scene', game.frame + game.playFrames];
    },
  ],
  0x02e9: [0, () => ((game.scene.wasSeen ||= !game.isBlack), game.frame >= game.scene.endsAt)],
  0x02ea: [
    0,
    () => {
      must(game.frame >= game.scene.endsAt && game.scene.wasSeen, 'the scene is cleared before it was seen');
      const { name, area, table, sound } = game.scene;
      game.played.push({ name, area, table, sound });
      game.scene = null;
    },
  ],
  0x0aac: [2, (path, out) => out.store((game.sound = { path: path.value }))],
  0x0aad: [
    2,
    (sound, state) => void (game.scene.endsAt && state.value === 1 && (game.scene.sound = sound.value.path)),
  ],
  0x0aae: [1, (sound) => void (must(sound.value === game.sound, 'no such sound'), (game.sound = null))],
});

/** A game with this script running. `run(frames)` goes on with it. */
export function gameWith(script, state = {}) {
  const code = Buffer.from(script);
  const game = {
    ...{ frame: 0, typed: '', isAlive: true, isOnFoot: true, onMission: 0, loadFrames: 2, playFrames: 5 },
    ...{ hasControls: true, isBlack: false, isFrozen: false, camera: 'player', area: 0, table: null },
    ...{ place: PLACE, surroundings: PLACE, scene: null, sound: null, played: [], condition: false },
    ...state,
  };
  const locals = Array(32).fill(0);
  let at = 0;
  const take = (size) => code.subarray(at, (at += size));
  function operand() {
    const [type] = take(1);
    const size = { 0x01: 4, 0x04: 1, 0x05: 2 }[type];
    if (size) return { value: take(size).readIntLE(0, size) };
    if (type === 0x09)
      return {
        value: take(8)
          .toString('latin1')
          .match(/^(.{1,7}?)\0/)[1],
      };
    if (type === 0x0e) return { value: take(take(1).readInt8()).toString('latin1') };
    const index = take(2).readUInt16LE();
    if (type === 0x03 && index < locals.length)
      return { value: locals[index], store: (value) => void (locals[index] = value) };
    const name = Object.keys(GLOBALS).find((known) => GLOBALS[known] === index);
    must(type === 0x02 && name, `an operand of type ${type} at ${at}`);
    return { value: name === 'mission' ? game.onMission : name };
  }
  const commands = commandsOf(game, (to) => void (must(to < 0, 'a jump into main.scm'), (at = -to)));
  function runFrame() {
    for (let steps = 0; steps < 10_000; steps++) {
      const opcode = take(2).readUInt16LE();
      must(commands[opcode], `the unknown opcode ${opcode.toString(16)} at ${at}`);
      const [count, act] = commands[opcode];
      const result = act(...Array.from({ length: count }, operand));
      if (result === 'wait') return;
      if (typeof result === 'boolean') game.condition = result;
    }
    throw new Error('the script never waits');
  }
  return Object.assign(game, {
    run(frames) {
      for (const end = game.frame + frames; game.frame < end; game.frame++) runFrame();
      return game;
    },
  });
}

/** What the script must leave as it found it. */
export function playerIn({
  hasControls,
  isBlack,
  isFrozen,
  camera,
  area,
  place,
  surroundings,
  scene,
  sound,
}) {
  return { hasControls, isBlack, isFrozen, camera, area, place, surroundings, scene, sound };
}
