import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** A request with any headers at all, which `fetch` does not allow. `json` makes it a POST. */
export function send(
  url,
  { json, body = json && JSON.stringify(json), method = body ? 'POST' : 'GET', headers, ...options } = {},
) {
  return new Promise((resolve, reject) => {
    const allHeaders = { ...(body && { 'content-type': 'application/json' }), ...headers };
    const answer = async (response) => {
      const { statusCode: status, headers } = response;
      const body = await text(response);
      const { data, errors } = body && headers['content-type']?.includes('json') ? JSON.parse(body) : {};
      return {
        status,
        headers,
        body,
        data,
        code: errors?.[0].extensions?.code,
        message: errors?.[0].message,
      };
    };
    request(url, { method, headers: allHeaders, agent: false, ...options }, (response) =>
      resolve(answer(response)),
    )
      .on('error', reject)
      .end(body);
  });
}
