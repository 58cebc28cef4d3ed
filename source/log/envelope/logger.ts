const pluginLogger = /(?:provider|provisioner|plugin)\.(?!stdio|\()|plugin: (?=terraform)|(?=terraform-provi[ds])/;

/**
 * The logger's name before a relayed line, in each era, as a pattern's source.
 * Its first group is a plugin's binary, and its second a backend.
 */
export const relayLogger = [
	String.raw`(?:${pluginLogger.source})([\w.-]{1,200})(?:: |:?$)`,
	String.raw`(backend-[\w-]{1,80})[\w.-]{0,80}:(?: |$)`,
].join('|');

/** The field with which a relayed record ends. */
export const lastField = /\btimestamp="?\d[\dT:.Z+-]+"?$/;
