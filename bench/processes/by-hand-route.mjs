// Preloaded into `cutscenes serve ... --db CATALOG`, to put the hand-written baseline behind that very server.
import { subscribe } from 'node:diagnostics_channel';
import { DatabaseSync } from '@photostructure/sqlite';

const database = new DatabaseSync(process.argv.at(-1), { returnArrays: true });
const prepare = (sql) => database.prepare(sql);
const PAGE = 'SELECT assetId FROM Scene ORDER BY id LIMIT ?';
const scenes = prepare('SELECT assetId, id, name FROM Scene ORDER BY id LIMIT ?');
const cast = prepare(
  `SELECT sceneId, modelName FROM CastMember WHERE sceneId IN (${PAGE}) ORDER BY sceneId, part, "index"`,
);
const subtitles = prepare(`SELECT own.sceneId, startMs, durationMs, key, text FROM Subtitle AS own
  LEFT JOIN SubtitleText AS words
    ON (words.sceneId, words.part, words."index", language) = (own.sceneId, own.part, own."index", 'american')
  WHERE own.sceneId IN (${PAGE}) ORDER BY own.sceneId, own.part, own."index"`);

function answer({ body: { first } }, reply) {
  const nodes = new Map();
  for (const [assetId, id, name] of scenes.all(first))
    nodes.set(assetId, { id, name, cast: [], subtitles: [] });
  for (const [sceneId, name] of cast.all(first)) nodes.get(sceneId).cast.push({ model: { name } });
  for (const [sceneId, startMs, durationMs, key, text] of subtitles.all(first))
    nodes.get(sceneId).subtitles.push({ startMs, durationMs, key, text });
  reply
    .type('application/json')
    .send(`${JSON.stringify({ data: { scenes: { nodes: [...nodes.values()] } } })}\n`);
}

subscribe('fastify.initialization', ({ fastify }) => {
  fastify.post('/by-hand', answer);
});
