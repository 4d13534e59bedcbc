// Libraries that few hooks need. An import would run their code in every hook, and `require` waits for the first call.
/** @returns {typeof import('which')} */
exports.loadWhich = () => require('which');
/** @returns {typeof import('semver/functions/compare')} */
exports.loadCompare = () => require('semver/functions/compare');
/** @returns {typeof import('semver/functions/valid')} */
exports.loadValid = () => require('semver/functions/valid');
