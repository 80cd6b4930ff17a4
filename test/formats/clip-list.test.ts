import { expect, test } from '@jest/globals';
import { readClipList } from '../../src/formats/clip-list/read.js';
import { refusalOf } from '../support/x-refusal.js';

const read = (text: string) => readClipList(Buffer.from(text)).clips;
const CLIPS = [
  { name: 'stand', from: 1, to: 63 },
  { name: 'walk2', from: 65, to: 1206 },
];

test.each([
  ['spaces', 'stand 1 63\n  walk2   65\t1206  \n'],
  ['commas', 'stand,1,63\r\nwalk2, 65, 1206'],
  ['semicolons and old Mac line ends', 'stand;1;63;\rwalk2;65;1206;\r'],
  ['dashes', 'stand 1-63\nwalk2: 65 - 1206'],
  ['en dashes, on one line', 'stand 1–63, walk2 65–1206'],
  ['other ways to write a range', 'stand = 1..63\nwalk2 from 65 to 1206'],
  ['the range first', '1-63 stand\n65-1206: walk2'],
  ['bullets, comments and notes', '// robot\n- stand 1 63 # 30 fps\n\n# run 1 2\n2. walk2 (65-1206) loops'],
  ['wide characters', 'stand，１，６３\nwalk2\u00a065～1206'],
  ['a header', 'name from to\nstand 1 63\nwalk2 65-1206'],
  ['a header of several words', 'Clip name  Start frame  End frame\nstand 1 63\nwalk2 65 1206'],
  ['a header in a comment', '# to from name\n63 1 stand\n1206 65 walk2'],
  ['a header in another language', '名称,开始,结束\nstand,1,63\nwalk2,65,1206'],
  ['other columns, in another order', '#,End Frame,fps,Clip,start_frame\n1,63,30,stand,1\n2,1206,,walk2,65'],
  ['a range column', 'Animation\tFrames\nstand\t1-63\nwalk2\t65–1206'],
  ['titles and empty rows', 'sep=;\nRobot 2;;\n;;\nname;from;to\nstand;1;63\n;;\nwalk2;65;1206'],
  ['a title and no header', 'Robot clips, 2024-01-05\n\nstand 1 63\nwalk2 65 1206'],
  [
    'quotes and a note of two lines',
    '"name","note","from","to"\n"stand","a, ""b""\nc","1","63"\nwalk2,,65,"1,206"',
  ],
  ['formatted numbers', 'stand;1,00;63.0\nwalk2;65;1 206'],
  ['a Markdown table', '| name | from | to |\n|---|---|---|\n| stand | 1 | 63 |\n| walk2 | 65 | 1206 |'],
  ['JSON objects', '[{"name":"stand","from":1,"to":63},{"End":"1206","startFrame":65,"clip":"walk2"}]'],
  ['a row of totals', 'name,from,to\nstand,1,63\nwalk2,65,1206\nTotal,66,1269'],
  ['JSON with a comment', '// robot\n{"stand":[1,63],"walk2":[65,1206]}'],
  ['JSON rows', '[["stand",1,63],["walk2","65-1206"]]'],
  ['JSON by name', '{"stand":[1,63],"walk2":{"x":65,"y":1206}}'],
  ['JSON under a key', '{"fps":30,"clips":{"stand":"1-63","walk2":{"from":65,"to":1206}}}'],
])('reads %s', (_, text) => {
  expect(read(text)).toMatchObject(CLIPS);
});

test.each([
  ['UTF-8 with a mark', Buffer.from('\ufeffstand 1–63\r\nwalk2 65–1206')],
  ['UTF-16', Buffer.from('\ufeffstand\t1\t63\r\nwalk2\t65\t1206', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\ufeff{"stand":[1,63],"walk2":[65,1206]}', 'utf16le').swap16()],
  ['Windows-1252', Buffer.from('stand 1\x9663\r\nwalk2 65\x961206', 'latin1')],
])('reads %s', (_, bytes) => {
  expect(readClipList(bytes, 'windows-1252').clips).toMatchObject(CLIPS);
});

test('gives each clip its line, and leaves bad names and ranges for the splitter to explain', () => {
  expect(read('# clips\r\n\r\nwalk fast 9 3\r\nrun -1 4')).toEqual([
    { name: 'walk fast', from: 9, to: 3, line: 3 },
    { name: 'run', from: -1, to: 4, line: 4 },
  ]);
});

test.each([
  ['a missing end', 'stand 1 63\nwalk 65', 2],
  ['a typo in the first line', 'stand 1-6x\nwalk 65 106', 1],
  ['a name alone', 'stand 1 63\nwalk', 2],
  ['three numbers', 'attack 1 354 436', 1],
  ['three numbers under a header', 'name from to\nattack 1 354 436', 2],
  ['a bare thousands separator', 'name,from,to\nwalk,65,1,206', 2],
  ['a number that is 1 or 1000', 'walk;0;1.000', 1],
  ['a fraction', 'walk 1.5 9', 1],
  ['an empty cell', 'name,from,to,fps\nstand,1,63,30\nwalk,65,,130', 3],
  ['broken JSON', '{"walk": [1, 2],}', undefined],
  ['JSON with a fraction', '{"walk": [1, 2.125]}', undefined],
  ['JSON with no end', '[{"name": "walk", "from": 1}]', undefined],
  ['a workbook', 'PK\x03\x04', undefined],
])('refuses %s', (_, text, line) => {
  const refusal = refusalOf(() => read(text));
  expect([refusal.code, refusal.line]).toEqual(['BAD_CLIP_LIST', line]);
});

test.each([
  ['NO_CLIPS', ''],
  ['NO_CLIPS', 'name,from,to\n'],
  ['NO_CLIPS', '[]'],
  ['DUPLICATE_NAME', '{"walk": [1, 2], "walk": [3, 4]}'],
  ['TOO_MANY_CLIPS', 'walk 1 2\n'.repeat(1001)],
  ['TOO_LARGE', 'walk 1 2, '.repeat(300)],
])('refuses with %s (%#)', (code, text) => {
  expect(refusalOf(() => read(text)).code).toBe(code);
});

test.each([
  'name,start,length',
  'Clip;First frame;Frames',
  'name start count',
  '# clip from duration',
  'name,start,n',
])('under the header "%s", the third number is not taken for an end', (header) => {
  expect(() => readClipList(Buffer.from(`${header}\nrun,6,10\n`))).toThrow('has a start but no end');
});
