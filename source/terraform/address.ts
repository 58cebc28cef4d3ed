export type NodeKind =
	| 'resource'
	| 'data source'
	| 'ephemeral resource'
	| 'action'
	| 'module'
	| 'provider'
	| 'provisioner'
	| 'variable'
	| 'local'
	| 'output'
	| 'check'
	| 'meta';

/** What a node does for its address. Terraform tells the twins of one address apart by a suffix, such as `(expand)`. */
export type NodeRole =
	/** It has no suffix. */
	| 'plain'
	| 'expand'
	| 'prepare'
	| 'close'
	| 'destroy'
	/** It plans or destroys an object that a replacement left behind. */
	| 'deposed'
	| 'orphan'
	| 'forget'
	| 'validation'
	/** The node that runs last. */
	| 'root'
	| 'other';

/** What a node's name says about it. For `module.app["a"].aws_instance.web[0] (destroy)`: */
export type Address = {
	/** `module.app["a"].aws_instance.web[0]` */
	instance: string;
	/** `module.app.aws_instance.web`, as the user wrote it. */
	config: string;
	/** `module.app.aws_instance.web (destroy)`. Twins share it; nodes that destroy or close stay apart. */
	shared: string;
	/** `module.app` */
	module: string;
	/** `aws_instance`, or '' for what is no resource. */
	type: string;
	/** `destroy` */
	role: NodeRole;
	kind: NodeKind;
	isResource: boolean;
};

const key = String.raw`\[(?:"(?:[^"\\]|\\.)*"|\d+)\]`;
const instanceKeys = new RegExp(`(?<!(?:^|\\.)provider)${key}`, 'g');
const lastKey = new RegExp(`${key}$`);
/** OpenTofu writes `(input)` with no space, and an import's suffix quotes its id. */
const suffixes = /(?<=[^ ])(?: ?\((?:[^()"]|"(?:[^"\\]|\\.)*")*\))+$/;
const importResult = /^import (.+) result$/;
/** Such as `(execute checks)` and `<external ref to A, B>`. */
const description = /^[(<]/;
const modulePath = /^(?:module\.[^.]+(?:\.|$))*/;
const segment = String.raw`[\p{L}\p{N}_-]+(?:${key})*`;
const dottedName = String.raw`${segment}(?:\.${segment})+|provider${key}`;
const nameForms = [
	String.raw`(?:root|${dottedName})(?: #\d+| triggered by (?:${dottedName}))?(?: ?\([^()]*\))*`,
	`import (?:${dottedName}) result`,
	String.raw`\((?:execute checks|evaluate policies|policy evaluation complete)\)`,
	'<external ref to .*>',
];
let wholeName: RegExp | undefined;
let namesInText: RegExp | undefined;

const kindByKeyword = new Map<string, NodeKind>([
	['data', 'data source'],
	['ephemeral', 'ephemeral resource'],
	['action', 'action'],
	['provider', 'provider'],
	['provisioner', 'provisioner'],
	['var', 'variable'],
	['local', 'local'],
	['output', 'output'],
	['check', 'check'],
	['meta', 'meta'],
	['root', 'meta'],
	['', 'module'],
]);

/** The first of these words that a suffix holds gives the role. */
const roleWords = ['deposed', 'destroy', 'expand', 'prepare', 'close', 'orphan', 'forget', 'validation'] as const;

function roleOf(suffix: string): NodeRole {
	return suffix === '' ? 'plain' : (roleWords.find(word => suffix.includes(word)) ?? 'other');
}

export const isDestroying = (role: NodeRole) => role === 'destroy' || role === 'deposed';

/** The name of the node that has a role for an address. */
export function twinName(address: string, role: 'plain' | 'expand' | 'close' | 'destroy' | 'orphan'): string {
	return role === 'plain' ? address : `${address} (${role})`;
}

function suffixStart(name: string): number {
	return name.endsWith(')') ? name.search(suffixes) : -1;
}

/** A name without its suffix, and the suffix's words. */
function splitSuffix(name: string): [bare: string, suffix: string] {
	const imported = name.startsWith('import ') ? importResult.exec(name)?.[1] : undefined;
	if (imported) return [imported, 'import'];
	const at = suffixStart(name);
	return at === -1 ? [name, ''] : [name.slice(0, at), name.slice(at).replace(/import id.*/, 'import')];
}

export function parseAddress(name: string): Address {
	const [bare, suffix] = splitSuffix(name);
	// Terraform 0.6 numbers instances `x #0`.
	const instance = bare.includes('#') ? bare.replace(/ #(\d+)$/, '[$1]') : bare;
	const config = withoutKeys(instance);
	const path = modulePath.exec(config)?.[0] ?? '';
	const local = config.slice(path.length);
	const [keyword = '', second] = local.split(/[.[]/, 2);
	const kind = kindByKeyword.get(keyword) ?? (second === undefined || description.test(name) ? 'meta' : 'resource');
	const type = kind === 'resource' ? keyword : (second ?? '');
	const isResource = kind === 'resource' || kind === 'data source' || kind === 'ephemeral resource';
	const role = name === 'root' ? 'root' : roleOf(suffix);
	const closes = role === 'close' && kind !== 'module';
	let shared = config;
	if (closes) shared = twinName(config, 'close');
	else if (isDestroying(role)) shared = twinName(config, 'destroy');
	return {
		instance,
		config,
		shared,
		module: kind === 'module' ? config.replace(/\.?module\.[^.]+$/, '') : path.slice(0, -1),
		type: isResource ? type : '',
		role,
		kind: closes ? 'meta' : kind,
		isResource: isResource && !closes,
	};
}

export function withoutKeys(instance: string): string {
	return instance.includes('[') ? instance.replace(instanceKeys, '') : instance;
}

/** Drops the resource's own key, and keeps those of its modules. */
export function withoutLastKey(instance: string): string {
	return instance.endsWith(']') ? instance.replace(lastKey, '') : instance;
}

/** An address as Terraform 0.11 and older write it in messages, `aws_instance.web.0`, in today's form. */
export function fromOldId(id: string): string {
	return id.replace(/\.(\d+)$/, '[$1]');
}

/** One spelling for a provider in every version and registry, such as `provider.aws.west`. */
export function portableAddress(address: string): string {
	return address.replace(/provider\["(?:[^"]*\/)?([^"/]*)"\]/, 'provider.$1');
}

/** Tells a node's name from prose. */
export function isNodeName(text: string): boolean {
	// Unicode classes are slow to compile, and most logs never need them.
	wholeName ??= new RegExp(`^(?:${nameForms.join('|')})$`, 'u');
	return wholeName.test(text);
}

/** Everything in a text that is shaped like a node's name, with its suffix. */
export function namesIn(text: string): string[] {
	namesInText ??= new RegExp(String.raw`(?<![\p{L}\p{N}_.-])(?:${dottedName})(?: #\d+)?(?: \([^()]{1,40}\))?`, 'gu');
	return text.match(namesInText) ?? [];
}

/** Finds an address in log text: with or without instance keys, and with its quotes escaped any number of times. */
export function mentionPattern(instance: string): RegExp {
	const anyKey = String.raw`(?:\[(?:\d+|\\*"[^\n]{0,200}?")\]|\.\d+)?`;
	const segments = instance.match(new RegExp(`(?:${key}|[^.])+`, 'g')) ?? [];
	const patterns = segments.map(
		text =>
			escapeRegExp(text.replace(/\\+(?=")/g, '')).replaceAll('"', String.raw`\\*"`) +
			(text.endsWith(']') ? '' : anyKey),
	);
	return new RegExp(String.raw`(?<![\w-]|(?<!\broot)\.)${patterns.join(String.raw`\.`)}(?![\w-])`);
}

export function escapeRegExp(text: string): string {
	return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

const instanceModulePath = new RegExp(String.raw`^(?:module\.[^.[ ]+(?:${key})?\.)*`);

/** A name in three parts: its module path, its own name and its suffix. */
export function partsOf(name: string): [module: string, own: string, suffix: string] {
	const module = instanceModulePath.exec(name)?.[0] ?? '';
	const suffixAt = suffixStart(name);
	return suffixAt <= module.length
		? [module, name.slice(module.length), '']
		: [module, name.slice(module.length, suffixAt), name.slice(suffixAt)];
}
