import 'graphiql/setup-workers/vite';
import 'graphiql/style.css';
import { createTransport } from '@graphiql/toolkit';
import { GraphiQL } from 'graphiql';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { exampleVariables, variablesOf } from './example-variables.js';

const TAB_STATE = 'graphiql:tabState';

const examples = Object.values(
  import.meta.glob('./examples/*.graphql', { query: '?raw', import: 'default', eager: true }),
);
const ask = async (query) => (await (await fetch(`/graphql?${new URLSearchParams({ query })}`)).json()).data;

function tabOf(query, variables) {
  const [, title = 'untitled'] = /^(?:query|mutation) (\w+)/m.exec(query) ?? [];
  return {
    id: String(Math.random()),
    title,
    query,
    variables,
    headers: null,
    operationName: null,
    response: null,
  };
}

/** The examples are made anew for the open catalog. The user's own tabs stay, and a link's query gets one of its own. */
async function openTabs() {
  const values = await exampleVariables(ask);
  const fresh = examples.map((query) => {
    const own = variablesOf(query, values);
    return tabOf(query, Object.keys(own).length > 0 ? JSON.stringify(own, null, 2) : null);
  });
  const stored = JSON.parse(localStorage.getItem(TAB_STATE) ?? '{ "tabs": [] }');
  const parameters = new URLSearchParams(location.search);
  const linked = parameters.has('query') ? [tabOf(parameters.get('query'), parameters.get('variables'))] : [];
  const kept = stored.tabs.filter(
    ({ query }) => query && ![...fresh, ...linked].some((tab) => tab.query === query),
  );
  const tabs = [...fresh, ...kept, ...linked];
  const active =
    linked[0] ?? tabs.find(({ query }) => query === stored.tabs[stored.activeTabIndex]?.query) ?? tabs[0];
  localStorage.setItem(TAB_STATE, JSON.stringify({ tabs, activeTabIndex: tabs.indexOf(active) }));
  return active;
}

const { query, variables } = await openTabs();
createRoot(document.getElementById('root')).render(
  createElement(GraphiQL, {
    transport: createTransport({
      url: '/graphql',
      enableIncrementalDelivery: false,
      supportedMethods: ['POST', 'GET'],
    }),
    initialQuery: query,
    initialVariables: variables ?? '',
    brand: createElement('a', { href: '/', style: { color: 'inherit' } }, 'Back to the site'),
  }),
);
