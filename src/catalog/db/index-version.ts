/** Raise this when a reader or rule changes what a file gives. Catalogs then index themselves again on opening. */
export const INDEX_VERSION = 9;
