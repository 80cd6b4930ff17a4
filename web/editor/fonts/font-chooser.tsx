import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isNamedFontMap } from '../../../src/formats/gxt/font-map.js';
import { decodeUnicode } from '../../../src/formats/text/decode.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { asUnicode } from '../ui/encoding.js';
import { useQuery, useTask } from '../ui/hooks.js';
import { FileButton, Problem } from '../ui/parts.js';
import { GlyphGrid } from './glyph-grid.js';

export const FONT_PREVIEWS = graphql(`
  query FontPreviews($collection: String!, $language: String!, $maps: [String]!) {
    fontPreviews(collection: $collection, language: $language, maps: $maps) {
      map
      lines
      isDoubtful
    }
  }
`);

const TITLES: Partial<Record<string, string>> = {
  stock: 'The game’s own letters',
  sanltd: 'Russian, by SanLtd',
  'windows-1251': 'Cyrillic',
  'windows-1250': 'Central European',
  'windows-1252': 'Western European',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1257': 'Baltic',
};

export interface Language {
  collection: string;
  language: string;
}

interface ChoiceProps {
  title: string;
  preview?: { lines: readonly string[]; isDoubtful: boolean };
  isChosen: boolean;
  choose(): void;
}

function Choice({ title, preview, isChosen, choose }: ChoiceProps): VNode {
  return (
    <label class="check font-choice">
      <input type="radio" name="choice" checked={isChosen} onChange={choose} />
      <span>
        <b>{title}</b> {preview?.isDoubtful && <small class="problem">reads as nonsense</small>}
        {preview?.lines.map((line) => (
          <q>{line}</q>
        ))}
      </span>
    </label>
  );
}

/** Puts the chosen map in the form's field `map`. Empty stands for none. */
export function FontChooser({ collection, language, current }: Language & { current: string }): VNode {
  const [map, setMap] = useState(current);
  const [own, setOwn] = useState(isNamedFontMap(current) ? '' : current);
  const task = useTask();
  const names = [...new Set([...Object.keys(TITLES), ...(isNamedFontMap(current) ? [current] : [])])];
  const named = useQuery(FONT_PREVIEWS, { collection, language, maps: names });
  const tried = useQuery(FONT_PREVIEWS, { collection, language, maps: [own.trim() || 'stock'] });
  const write = (text: string): void => {
    setOwn(text);
    setMap(text);
  };
  const open = ([file]: [File, ...File[]]): void =>
    task.run(async () => {
      const readable = await asUnicode(file);
      if (readable) write(decodeUnicode(new Uint8Array(await readable.arrayBuffer())));
    });
  const previews =
    named.data?.fontPreviews.toSorted((a, b) => Number(a.isDoubtful) - Number(b.isDoubtful)) ?? [];
  return (
    <div class="font-chooser">
      <input type="hidden" name="map" value={map} />
      <fieldset class="stack">
        <legend>Choose the font in which these lines read correctly</legend>
        <Problem text={named.error} />
        {previews.map((preview) => {
          const name = preview.map ?? '';
          const title = TITLES[name] ? `${TITLES[name]} (${name})` : name;
          return (
            <Choice
              key={name}
              title={title}
              preview={preview}
              isChosen={map === name}
              choose={() => setMap(name)}
            />
          );
        })}
        {current && <Choice title="No map of its own" isChosen={map === ''} choose={() => setMap('')} />}
      </fieldset>
      <fieldset class="stack">
        <legend>Or make a map</legend>
        {own && (
          <Choice
            title="Your own map"
            preview={tried.data?.fontPreviews[0]}
            isChosen={map === own}
            choose={() => setMap(own)}
          />
        )}
        <GlyphGrid collection={collection} language={language} map={map} onChange={write} />
        <label>
          Its lines, such as C0=А, or a GXT compiler’s table
          <textarea rows={3} value={own} onInput={({ currentTarget }) => write(currentTarget.value)} />
        </label>
        <p class="row">
          <FileButton accept="" onFiles={open}>
            Open a map’s file
          </FileButton>
        </p>
        <Problem text={task.error ?? (own ? tried.error : undefined)} />
      </fieldset>
    </div>
  );
}
