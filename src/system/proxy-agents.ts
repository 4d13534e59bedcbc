// A module to import on demand. Imported so themselves, these CommonJS libraries lose their names in a split bundle.
export { HttpProxyAgent } from 'http-proxy-agent';
export { HttpsProxyAgent } from 'https-proxy-agent';
