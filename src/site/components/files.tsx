import type { ComponentChildren, VNode } from 'preact';
import { graphql } from '../../generated/site/gql.js';
import { useEdition, type FileFacts } from '../edition.js';
import { fileSize } from '../words.js';
import { Section } from './section.js';

graphql(`
  fragment FileFacts on File {
    name
    size
    sha256
    url
  }
`);

export function FileList({ files }: { files: FileFacts[] }): VNode {
  const { download } = useEdition();
  return (
    <ul class="files">
      {files.map((file) => {
        const href = download(file);
        return (
          <li>
            {href ? (
              <a class="name" href={href} download={file.name}>
                {file.name}
              </a>
            ) : (
              <span class="name">{file.name}</span>
            )}
            <span class="muted">{fileSize(file.size)}</span>
          </li>
        );
      })}
    </ul>
  );
}

export function Files({
  files,
  children,
}: {
  files: FileFacts[];
  children?: ComponentChildren;
}): VNode | null {
  if (files.length === 0) return null;
  return (
    <Section title="Files">
      <FileList files={files} />
      {children}
    </Section>
  );
}
