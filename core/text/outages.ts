/** The server says this of its database and objects, and the page says it when Cloudflare answers in the server's place. */
export const ALLOWANCE_SPENT =
  "This server has used up today's allowance on Cloudflare's free plan. Nothing is lost, and it works again at midnight UTC.";
