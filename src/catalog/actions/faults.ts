// What can go wrong with the catalog's file, for callers that must explain it without loading the rest.
export { CatalogFault, explainFault } from '../db/faults.js';
