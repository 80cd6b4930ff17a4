import 'graphiql/setup-workers/vite';
import 'graphiql/style.css';
import { createTransport } from '@graphiql/toolkit';
import { GraphiQL } from 'graphiql';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';

const examples = import.meta.glob('./examples/*.graphql', { query: '?raw', import: 'default', eager: true });
const parameters = new URLSearchParams(location.search);

createRoot(document.getElementById('root')).render(
  createElement(GraphiQL, {
    transport: createTransport({
      url: '/graphql',
      enableIncrementalDelivery: false,
      supportedMethods: ['POST', 'GET'],
    }),
    defaultTabs: Object.values(examples).map((query) => ({ query })),
    initialQuery: parameters.get('query') ?? undefined,
    initialVariables: parameters.get('variables') ?? undefined,
  }),
);
