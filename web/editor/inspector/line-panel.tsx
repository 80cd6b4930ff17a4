import type { VNode } from 'preact';
import { count } from '../../../src/core/wording.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { clock as clockText } from '../../../src/render/clock.js';
import { inSpokenOrder } from '../../../src/render/spoken-line.js';
import { ReadingHints, ReadingMarks } from '../sheets/reading-hints.js';
import { edgesOf } from '../timeline/snap.js';
import { Field, Subject } from '../ui/field.js';
import {
  type Line,
  nameOfLine,
  removals,
  retimed,
  selectedLines,
  useEditor,
  whyNoLines,
  wordsField,
} from '../workspace/editor.js';
import { NumberField, EditButton } from './edit-fields.js';

function OneLine({ line }: { line: Line }): VNode {
  const editor = useEditor();
  const { session, stored, select, version: seen } = editor;
  const [startMs, endMs] = edgesOf(line);
  const { languages } = stored.collection;
  const words = (language: string): VNode => (
    <Field
      key={language}
      isMultiline
      label={`Words (${language})`}
      {...wordsField(editor, line.key, language)}
    />
  );
  const rekey = (key: string): SceneEdit[] => [
    { subtitleUpdate: { ofKey: line.key, occurrence: line.occurrence, key } },
  ];
  return (
    <>
      {languages.length > 0 ? (
        words(editor.language)
      ) : (
        <p class="muted">Import the game’s text folder to see and change the words.</p>
      )}
      <div class="columns">
        <NumberField
          isWhole
          label="Start (ms)"
          value={startMs}
          edits={(time) => retimed([line], time - startMs, time - startMs)}
        />
        <NumberField
          isWhole
          label="End (ms)"
          value={endMs}
          edits={(time) => retimed([line], 0, time - endMs)}
        />
        <NumberField
          isWhole
          label="Length (ms)"
          value={line.durationMs}
          edits={(time) => retimed([line], 0, time - line.durationMs)}
        />
      </div>
      <ReadingHints line={line} lines={editor.lines} />
      {languages.filter((language) => language !== editor.language).map(words)}
      <Field
        label="Key"
        value={line.key}
        save={(key, { name }) =>
          session
            .perform({ edits: rekey(key.trim()), seen }, name)
            .then(() => select({ lines: [`${key.trim().toUpperCase()} 1`] }))
        }
      />
    </>
  );
}

function Script(): VNode {
  const { lines, select, clock, scene } = useEditor();
  return (
    <>
      <p class="muted">{lines.length > 0 ? 'Choose a line here or on the timeline.' : whyNoLines(scene)}</p>
      <ol class="script">
        {inSpokenOrder(lines).map((line) => (
          <li>
            <button
              onClick={() => {
                select({ lines: [line.id] });
                clock.seek(line.sceneTimeMs);
              }}
            >
              <small>{clockText(line.sceneTimeMs, 1)}</small> {line.text ?? <code>{line.key}</code>}
              <ReadingMarks line={line} lines={lines} />
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}

export function LinePanel(): VNode {
  const editor = useEditor();
  const chosen = selectedLines(editor);
  const [first] = chosen;
  if (!first) return <Script />;
  return (
    <>
      {chosen.length === 1 ? (
        <Subject name={nameOfLine(first)}>
          <OneLine key={first.id} line={first} />
        </Subject>
      ) : (
        <Subject name={`${nameOfLine(first)} and ${count(chosen.length - 1, 'other')}`}>
          <h2>{count(chosen.length, 'line')}</h2>
          <div class="columns">
            <NumberField
              isWhole
              label="Move by (ms)"
              value={0}
              edits={(byMs) => retimed(chosen, byMs, byMs)}
            />
            <NumberField
              isWhole
              label="Lengthen by (ms)"
              value={0}
              edits={(byMs) => retimed(chosen, 0, byMs)}
            />
          </div>
        </Subject>
      )}
      <div class="row">
        {editor.scene.cut && (
          <EditButton edits={() => removals(chosen)}>
            Delete {chosen.length === 1 ? 'this line' : 'these lines'}
          </EditButton>
        )}
        <button onClick={() => editor.select({ lines: [] })}>All lines</button>
      </div>
    </>
  );
}
