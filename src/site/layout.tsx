import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { EditLink } from './components/edit-link.js';
import { Link } from './components/links.js';
import { SearchBox } from './components/search-box.js';
import { EditionContext, useEdition, type Edition } from './edition.js';
import { graphiqlLink } from './graphiql-link.js';
import type { Page } from './page.js';
import { PAGES } from './pages/index.js';
import { paths } from './paths.js';

const SITE_NAME = 'Cutscene Catalog';

const MENU = PAGES.flatMap((kind) => ('path' in kind && kind.menu ? [[kind.menu, kind.path] as const] : []));

export function renderPage(page: Page, edition: Edition): string {
  const html = renderToString(
    <EditionContext.Provider value={edition}>
      <Document page={page} />
    </EditionContext.Provider>,
  );
  return `<!doctype html>\n${html}\n`;
}

function Document({ page }: { page: Page }): VNode {
  const { href, title = SITE_NAME, drawn, absolute = href } = useEdition();
  const preview = drawn && page.preview?.(drawn);
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${page.title} · ${title}`}</title>
        {page.description && <meta name="description" content={page.description} />}
        <meta property="og:site_name" content={title} />
        <meta property="og:title" content={page.title} />
        {preview && <meta property="og:image" content={absolute(preview)} />}
        {preview && <meta name="twitter:card" content="summary_large_image" />}
        <link rel="icon" href={href(paths.asset('icon.svg'))} />
        <link rel="stylesheet" href={href(paths.asset('site.css'))} />
        <script src={href(paths.asset('site.js'))} />
      </head>
      <body>
        <a class="skip" href="#content">
          Skip to content
        </a>
        <Masthead section={page.section} />
        <main id="content">{page.body}</main>
        <Footer source={page.source} />
      </body>
    </html>
  );
}

const MANUAL = paths.manual('index');

function Masthead({ section }: Pick<Page, 'section'>): VNode {
  const { href, isLive, title = SITE_NAME } = useEdition();
  const pageHasSearchBox = section === paths.home || section === paths.search;
  return (
    <header class="masthead">
      <Link class="brand" to={paths.home}>
        <img src={href(paths.asset('icon.svg'))} alt="" width={26} height={26} />
        {title}
      </Link>
      <nav aria-label="Site">
        {MENU.map(([label, path]) => (
          <a href={href(path)} aria-current={path === section ? 'true' : undefined}>
            {label}
          </a>
        ))}
        <EditLink class="">Editor</EditLink>
        {isLive && (
          <a href={href(MANUAL)} aria-current={section === MANUAL ? 'true' : undefined}>
            Manual
          </a>
        )}
      </nav>
      {!pageHasSearchBox && <SearchBox />}
    </header>
  );
}

// Descriptions show on most pages, so every page carries their credit.
function Footer({ source }: Pick<Page, 'source'>): VNode {
  const { href, isLive } = useEdition();
  return (
    <footer class="colophon">
      <p>
        The built-in list of San Andreas scenes and their descriptions comes from the article “
        <span lang="ru">Катсцены</span>” of the wiki at <a href="https://gtamodding.ru/">gtamodding.ru</a>,
        translated by a language model. Made with cutscene-catalog, which is not affiliated with Rockstar
        Games.
      </p>
      {isLive && (
        <a class="button" href={href(source ? graphiqlLink(source) : 'graphql')}>
          {source ? 'Open this page’s query in GraphiQL' : 'Open GraphiQL'}
        </a>
      )}
    </footer>
  );
}
