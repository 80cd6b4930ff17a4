import { Link } from '../components/links.js';
import { Slate } from '../components/slate.js';
import type { Page } from '../page.js';
import { paths } from '../paths.js';

export function notFoundPage(): Page {
  return problemPage(
    404,
    'Page not found',
    'Nothing in the catalog has this address. It may have been renamed or removed.',
  );
}

export function failurePage(): Page {
  return problemPage(500, 'This page failed', 'The server could not make it, and has printed why.');
}

function problemPage(status: number, title: string, explanation: string): Page {
  return {
    title,
    body: (
      <Slate kicker="Cut!" title={title} facts={[['Take', status]]}>
        <p class="lead">{explanation}</p>
        <p class="actions">
          <Link class="button" to={paths.scenes}>
            All scenes
          </Link>
          <Link class="button" to={paths.models}>
            All models
          </Link>
        </p>
      </Slate>
    ),
  };
}
