/** Who a provider acts as. Each line of the log tells a part of it. */
export type Identity = {
	/** Where the credentials came from, in the provider's own term. */
	credentials?: string;
	/** The credentials with which a role was assumed. */
	firstCredentials?: string;
	profile?: string;
	role?: string;
	principal?: string;
	account?: string;
	region?: string;
	/** What the cloud's support asks for. */
	correlationId?: string;
};

/** A log message: the text after its fixed start, and its fields. */
export type Told = {rest: string; field: (key: string) => string | undefined};

/**
 * What is known of one family of providers. Its patterns are tried before the defaults, so it lists only what differs.
 * Unless it is said otherwise, a pattern's first group is the value.
 */
export type Provider = {
	/** The plugins that it describes, by their short names. */
	names: RegExp;
	/** Whether its client logs a call's URL, status, headers and bodies as a record each. */
	logsInParts?: boolean;
	/** Whether it logs such a call only once it is over, so that it has no duration. */
	logsAfterwards?: boolean;
	/** Makes a logged body fit for the patterns. */
	decode?: (body: string) => string;
	/** Tried on a failed response's headers, as `name: value` lines, and then its body. */
	errorCodes?: RegExp[];
	errorMessages?: RegExp[];
	requestIds?: RegExp[];
	/** Error codes that mean "slow down". */
	throttling?: RegExp[];
	/** Error codes by which a read learns that something does not exist, where the status is not 404. */
	absence?: RegExp[];
	/** Operations that only read, where the method does not show it. */
	reads?: RegExp[];
	/** What a polled body says. The groups, joined by spaces, make a phrase such as "state pending". */
	states?: RegExp[];
	/** Tried on an error's message, with the named groups `principal`, `action` and `resource`. */
	denials?: RegExp[];
	/** By the text that a message starts with. */
	identityMessages?: Record<string, (told: Told) => Identity>;
	/** Given the answer to each request that is made while the provider is configured. */
	identityIn?: (exchange: {field: Told['field']; body: string}) => Identity;
	/** Whether other credentials won over the profile that was set. */
	ignoresProfile?: (identity: Identity) => boolean;
	/** Plain words for the provider's own names of credential sources. */
	credentialSources?: [RegExp, string][];
};
