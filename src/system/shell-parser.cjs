// CommonJS, so that the parser is loaded when shell code is first read, and not in every hook.
/** @returns {typeof import('unbash')} */
exports.loadParser = () => require('unbash');

const MAX_OPENINGS = 256;
const OPENING = /[$<>]\(|<<|\$\{(?![\w.]{1,64}\})/g;

/**
 * How much of the code is safe to parse. The parser may scan to the end for each substitution, expansion or
 * here-document that is left open, so without a limit on their number its work grows with the square of the length.
 * @param {string} code
 */
exports.readableLength = (code) => [...code.matchAll(OPENING)][MAX_OPENINGS]?.index ?? code.length;
