import type {Spread} from '../span.ts';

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
	'_pw',
	'"pw',
];

/** Endings of names, in lower case and without separators. The first match wins. */
const SECRET_NAMES: ReadonlyArray<readonly [kind: string, ending: RegExp]> = [
	['authorization header', /authorization$/],
	['cookie', /cookie$/],
	['session token', /(?:session|security)token$/],
	['access token', /token$|^auth$|basicauth$/],
	['password', /pass(?:word|wd|phrase)(?:hash|data|wo)?$|(?:^|db|admin|user|root)(?:pass|pwd?)$/],
	['private key', /privatekey(?:pem|data|openssh|pempkcs8)?$|clientkey(?:data)?$|keymaterial$/],
	['API key', /(?:api|app|application|subscription|license|functions|auth)key$/],
	[
		'cloud key',
		/(?:access|secret|account|storage|master|primary|secondary|readonly|shared|signing|encryption|customer|sas)key$/,
	],
	['client secret', /(?:client|api|app|jwt|webhook|shared)secret$/],
	['signature', /signature$|^sig$/],
	['credential', /credentials?$|(?:client|saml)assertion$/],
	['secret', /secret(?:string|binary|value|text|data|keybase)?$|^plaintext$/],
];

/** Names that end like a secret's and are not one. */
const PUBLIC_NAMES = [
	/^tf_/, // The plugin SDK's own fields
	/^PWD$/, // The working directory
	/^NOPASSWD$/, // A rule for sudo
	/(?:^|_)(?:PUBLIC|PARTITION|SORT|HASH|RANGE|CACHE|KMS|S3|OBJECT)_KEY$/,
	/(?:next|page|pagination|continuation|starting|forward|backward|sync|skip|delta)[_-]?token$/i,
	/(?:change|lock|creation|idempotency|request)[_-]?token$/i,
	/^[cC]lientToken$/, // AWS's idempotency token; Vault's client_token is a secret
	/^(?:Invalid|Expired|Missing|Malformed|Incomplete|Unrecognized)[A-Z]/, // Error codes
];

const ANY_HINT = new RegExp(`${NAME_HINTS.join('|')}|sig$|pw$`, 'i');
const LONGEST_NAME = 200;

/** A variable of the environment or a custom header, whose last word is enough: `STRIPE_KEY`, `X-Service-Key`. */
const SECRET_LAST_WORD = /^[A-Z\d_]+_(?:KEY|PASS|PWD?)$|_(?:pass|pwd?)$|^[xX]-[\w-]+-[kK]ey$/;

/** A name's last part, in lower case and without separators. */
export function lettersOf(name: string): string {
	return name
		.slice(name.lastIndexOf('.') + 1)
		.toLowerCase()
		.replace(/[_-]/g, '');
}

/** The kind of secret that a field, header, element or variable of this name holds, if any. */
export function secretKind(name: string): string | undefined {
	if (name.length > LONGEST_NAME || !ANY_HINT.test(name)) return undefined;
	if (name.startsWith('TF_TOKEN_')) return 'access token';
	if (PUBLIC_NAMES.some(pattern => pattern.test(name))) return undefined;
	const letters = lettersOf(name).replace(/\d{1,2}$/, '');
	const kind = SECRET_NAMES.find(([, ending]) => ending.test(letters))?.[0];
	if (kind || !SECRET_LAST_WORD.test(name)) return kind;
	return letters.endsWith('key') ? 'API key' : 'password';
}

/** A signature is of one request, and fields named `secret` or `credentials` often hold the name of one. */
export function spreadOf(kind: string): Spread | undefined {
	if (kind === 'signature') return undefined;
	return kind === 'secret' || kind === 'credential' ? 'ifRandom' : 'always';
}

/** What marks a nearby field called just `value` as a secret: a type, a flag, an Azure storage key or Key Vault. */
export const SECRET_VALUE_SETTING = new RegExp(
	[
		'SecureString',
		String.raw`"type\\*": ?\\*"(?:password|secret)(?:_text)?\\*"`,
		String.raw`"(?:sensitive|masked|secured|is_?[sS]ecret)\\*": ?true`,
		String.raw`"keyName\\*"`,
		String.raw`\.vault\.azure\.net/secrets/`,
	].join('|'),
);
export const SECRET_VALUE_HINTS = [
	'ureString',
	'"password',
	'"secret',
	'"sensitive',
	'"masked',
	'cured',
	'sSecret',
	's_secret',
	'keyName',
	'secrets/',
];

/** Whether text ends with a pair such as `"name": "DB_PASSWORD",`, which names the `value` after it. */
export function endsWithSecretLabel(text: string): boolean {
	const label = /\b(?:name|key|ParameterKey)"?\s{0,40}[:=] ?"([\w./-]{1,100})",?\s{0,40}"?$/i.exec(
		text.slice(-200),
	)?.[1];
	return label !== undefined && secretKind(label) !== undefined;
}
