/** A page of the editor, such as `editorAddress('scene', 'sa/intro1a')`. */
export function editorAddress(page: string, subject: string): string {
  return `/edit/?${page}=${encodeURIComponent(subject).replaceAll('%2F', '/')}`;
}

/** The site's page of the same subject. The server knows how the site spells its addresses. */
export function siteAddress(page: string, subject: string): string {
  return `/edit/back?${new URLSearchParams({ page, subject })}`;
}
