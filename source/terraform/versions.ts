/** Terraform 0.12 replaced the evaluator and the plugin protocol, and much of the log with them. */
export const isBefore012 = (version = '') => /^0\.(?:\d|1[01])\./.test(version);
