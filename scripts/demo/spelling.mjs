// How the games' own text files are spelled.
import { stringify } from 'csv-stringify/sync';

export const crlf = (lines) => lines.map((line) => `${line}\r\n`).join('');

/** The exporters print 32-bit floats. */
export const float = (value, places = 6) => Math.fround(value).toFixed(places);

export const floats = (values, separator) => values.map((value) => float(value)).join(separator);

export const sceneList = (scenes) =>
  stringify(scenes, {
    header: true,
    columns: ['name', 'description', 'mission'],
    record_delimiter: 'windows',
  });
