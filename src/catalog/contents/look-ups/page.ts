/** Up to `limit` rows whose sort key follows `after`. A limit of -1 is none. */
export interface PageRequest {
  limit: number;
  after?: string;
}
