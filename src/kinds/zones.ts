import { gamesWhere, STORIES_GAMES } from '../core/game.js';
import { opensAsZones, readZones, type ZoneFile } from '../formats/zon/read.js';
import { identifyByName, type StandaloneKind } from './kind.js';
import { TEXT_LIMIT } from './size-limits.js';

export const zoneFile: StandaloneKind<ZoneFile> = {
  use: 'standalone',
  assetKind: 'ZONES',
  modFolder: 'data/',
  extensions: ['.zon'],
  sharesExtension: true,
  limit: TEXT_LIMIT,
  recognises: ({ extension, head }) => extension === '.zon' && opensAsZones(head),
  expected: 'It has no "zone" section, as a zone file does.',
  mattersInGame: (path) => /(^|(?<!common)\/)data\/(info|navig|gta3)\.zon$/i.test(path),
  isText: () => true,
  identify: identifyByName,
  gamesOf(load, name) {
    if (readZones(load()).hasKeys) return ['SAN_ANDREAS', ...STORIES_GAMES];
    return name === 'gta3.zon'
      ? ['GTA3', ...STORIES_GAMES]
      : gamesWhere(({ archiveVersion }) => archiveVersion === 1);
  },
  read: readZones,
  check: ({ diagnostics }) => diagnostics,
};
