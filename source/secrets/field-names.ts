/** Every secret name below holds one of these, in some letter case. */
export const NAME_HINTS = [
	'pass',
	'pwd',
	'secret',
	'token',
	'key',
	'auth',
	'cookie',
	'signature',
	'sig=',
	'credential',
	'assertion',
	'plaintext',
];

/** Endings of names, in lower case and without separators. The first match wins. */
const SECRET_NAMES: ReadonlyArray<readonly [kind: string, ending: RegExp]> = [
	['authorization header', /authorization$/],
	['cookie', /cookie$/],
	['session token', /(?:session|security)token$/],
	['access token', /token$|^auth$|basicauth$/],
	['password', /pass(?:word|wd|phrase)(?:hash|data|wo)?$|(?:^|db|admin|user|root)(?:pass|pwd)$/],
	['private key', /privatekey(?:pem|data|openssh|pempkcs8)?$|clientkey(?:data)?$|keymaterial$/],
	['API key', /(?:api|app|application|subscription|license|functions|auth)key$/],
	[
		'cloud key',
		/(?:access|secret|account|storage|master|primary|secondary|readonly|shared|signing|encryption|customer|sas)key$/,
	],
	['signature', /signature$|^sig$/],
	['credential', /credentials?$|(?:client|saml)assertion$/],
	['secret', /secret(?:string|binary|value|text|data|keybase)?$|^plaintext$/],
];

/** Names that end like a secret's and are not one. */
const PUBLIC_NAMES = [
	/^tf_/, // The plugin SDK's own fields
	/^PWD$/, // The working directory
	/(?:next|page|pagination|continuation|starting|forward|backward|sync|skip|delta|change|lock|creation|idempotency|request)[_-]?token$/i,
	/^[cC]lientToken$/, // AWS's idempotency token; Vault's client_token is a secret
	/^(?:Invalid|Expired|Missing|Malformed|Incomplete|Unrecognized)[A-Z]/, // Error codes
];

const ANY_HINT = new RegExp(`${NAME_HINTS.join('|')}|sig$`, 'i');
const LONGEST_NAME = 200;

/** The kind of secret that a field, header, element or variable of this name holds, if any. */
export function secretKind(name: string): string | undefined {
	if (name.length > LONGEST_NAME || !ANY_HINT.test(name)) return undefined;
	if (name.startsWith('TF_TOKEN_')) return 'access token';
	if (PUBLIC_NAMES.some(pattern => pattern.test(name))) return undefined;
	const letters = name
		.slice(name.lastIndexOf('.') + 1)
		.toLowerCase()
		.replace(/[_-]|\d{1,2}$/g, '');
	return SECRET_NAMES.find(([, ending]) => ending.test(letters))?.[0];
}

/** Text that marks a nearby field called just `value` as a secret: SSM, Azure storage keys and Key Vault. */
export const SECRET_VALUE_CUE = /SecureString|"keyName"|\.vault\.azure\.net\/secrets\//;

/** Whether text ends with a pair such as `"name": "DB_PASSWORD",`, which names the `value` after it. */
export function endsWithSecretLabel(text: string): boolean {
	const label = /\b(?:name|key|ParameterKey)"?\s{0,40}[:=] ?"([\w./-]{1,100})",?\s{0,40}"?$/i.exec(
		text.slice(-200),
	)?.[1];
	return label !== undefined && secretKind(label) !== undefined;
}
