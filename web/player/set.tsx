import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { GAMES } from '../../src/core/game.js';
import { lightAt, PLAIN_LIGHT } from '../../src/stage/set/light.js';
import type { Scenery } from '../../src/stage/set/scenery.js';
import type { Setting } from '../../src/stage/set/setting.js';
import type { Stage } from '../../src/stage/stage.js';
import { setAddressOf, unpackScenery } from '../../src/stage/transfer.js';
import type { SetLook } from '../renderer/part.js';
import { fetchPacked, type Load, useLoad } from './load.js';

/** What the viewer has chosen in place of the scene's own. None of it is stored. */
export type SetChoice = Partial<Pick<Setting, 'area' | 'hour' | 'weather'> & { isHidden: boolean }>;

export interface LoadedSet extends Load<Scenery> {
  /** Undefined while there is nothing to draw. */
  look?: SetLook;
  /** From 0 to 1 while it is on its way. */
  progress?: number;
}

/** Undefined where there is nothing to draw. */
export function lookOf(
  { setting, game }: Stage,
  scenery: Scenery,
  choice: SetChoice = {},
): SetLook | undefined {
  const record = game && GAMES[game].map;
  if (scenery.objects.length === 0 || !setting || !record) return undefined;
  const { hour = setting.hour, weather = setting.weather } = choice;
  const light = lightAt(setting.timecyc, record.timecyc, { ...setting, hour, weather }) ?? PLAIN_LIGHT;
  return { scenery, record, light, hour, removals: setting.removals };
}

/** Loads the set of the stage at `url`, once that stage has arrived. A new `version` loads it again. */
export function useSet(
  url: string | null,
  stage: Stage | undefined,
  choice: SetChoice = {},
  version = 0,
): LoadedSet {
  const [progress, setProgress] = useState<number>();
  const setting = stage?.setting;
  const { area = setting?.area, hour, weather, isHidden } = choice;
  const address = url && setting && !isHidden ? new URL(setAddressOf(url), location.href) : null;
  const key = address && [address.pathname, setting?.version, version, area].join();
  const loaded = useLoad('The set', key, async (signal) => {
    if (area !== setting?.area) address?.searchParams.set('area', String(area));
    setProgress(0);
    const bytes = fetchPacked(String(address), signal, setProgress);
    return unpackScenery(await bytes.finally(() => signal.aborted || setProgress(undefined)));
  });
  const scenery = loaded.value;
  const look = useMemo(
    () => stage && scenery && lookOf(stage, scenery, choice),
    [scenery, setting, hour, weather],
  );
  return { ...loaded, look, progress: key ? progress : undefined };
}

export function SetProgress({ set: { progress, problem, retry } }: { set: LoadedSet }): VNode | null {
  if (problem)
    return (
      <span role="status">
        {problem} <button onClick={retry}>Try again</button>
      </span>
    );
  return progress === undefined ? null : (
    <label class="set-progress">
      Loading the set <progress value={progress || undefined} />
    </label>
  );
}

const clockOf = (hour: number): string =>
  [hour, (hour % 1) * 60].map((part) => String(Math.floor(part + 1e-6)).padStart(2, '0')).join(':');

interface SetControlsProps {
  stage: Stage | undefined;
  set: LoadedSet;
  choice: SetChoice;
  onChoice(change: SetChoice): void;
}

/** The game takes these from its clock and its script, so the viewer may try others. */
export function SetControls({ stage, set, choice, onChoice }: SetControlsProps): VNode | null {
  const weathers = stage?.game && GAMES[stage.game].map?.timecyc.weathers;
  if (!stage?.setting || !weathers) return null;
  const { setting } = stage;
  const { area = setting.area, hour = setting.hour, weather = setting.weather, isHidden = false } = choice;
  const areas = [...new Set([...(set.value?.areas ?? []), area])];
  const choose = (key: keyof SetChoice) => (event: Event) =>
    onChoice({ [key]: Number((event.currentTarget as HTMLInputElement).value) });
  return (
    <div class="set-controls" role="group" aria-label="Set">
      <label>
        <input type="checkbox" checked={!isHidden} onChange={() => onChoice({ isHidden: !isHidden })} />
        Show the set
      </label>
      <label>
        Hour
        <input
          type="range"
          max={23.75}
          step={0.25}
          value={hour}
          aria-valuetext={clockOf(hour)}
          disabled={isHidden}
          onInput={choose('hour')}
        />
        <span aria-hidden>{clockOf(hour)}</span>
      </label>
      <label>
        Weather
        <select value={weather} disabled={isHidden} onChange={choose('weather')}>
          {weathers.map((name, index) => (
            <option value={index}>{name}</option>
          ))}
        </select>
      </label>
      <label>
        Area
        <select value={area} disabled={isHidden} onChange={choose('area')}>
          {areas.map((own) => (
            <option value={own}>{own === 0 ? 'Outdoors' : `Interior ${own}`}</option>
          ))}
        </select>
      </label>
      {setting.extraColour > 0 && !isHidden && (
        <span>Extra colour {setting.extraColour} sets this scene's light.</span>
      )}
    </div>
  );
}
