import {Bytes} from '../../log/bytes.ts';
import {dash, lowerB, lowerL, lowerO, lowerP, lowerT} from '../../log/codes.ts';
import type {Entry} from '../../log/entry.ts';
import {relayLogger} from '../../log/envelope/logger.ts';
import type {Plugin} from '../../store/facts/calls.ts';
import {detached} from '../../store/node.ts';
import type {Context} from '../context.ts';
import {fieldsIn} from './fields.ts';

const relay = new RegExp(relayLogger, 'y');
/** A plugin inside Terraform's own binary, as all were from 0.7 to 0.9, names itself before each message. */
const builtInName = /[\w-]{1,60} \(internal\)(?: |$)/y;
/** What the SDK logs for a provider that does not tell it its address, as AzureRM does not. */
const unnamedAddress = 'provider';
const binaryName =
	/^(?:terraform-(?:provider|provisioner)-)?(.+?)(?:_v?(\d+\.\d+\.\d+(?:-[\w.]+?)?))?(?:_x\d+)?(?:\.exe)?$/;

/** False for nearly every message that `relay` does not match. */
export function mayBeRelayed({codes}: Bytes, at: number): boolean {
	const initial = codes[at];
	if (initial === lowerP) return codes[at + 1] === lowerL || codes[at + 2] === lowerO;
	if (initial === lowerT) return codes[at + 'terraform'.length] === dash;
	return initial === lowerB && codes[at + 'backend'.length] === dash;
}

/** For a record that is read again: moves the entry's start past any plugin's name. */
export function skipLogger(entry: Entry): void {
	if (!entry.isJson) entry.skip(relay);
	entry.skip(builtInName);
}

/** Tells which plugin wrote a record. A backend counts as one, since it logs requests in the same way. */
export class Plugins {
	readonly #context: Context;
	readonly #byBinary = new Map<string, Plugin>();
	#lastLogger = Bytes.of('\n');
	#lastPlugin: Plugin | undefined;
	#lastNamed: Plugin | undefined;
	#builtIn: Plugin | undefined;
	/** The provider's address in the latest JSON record that had one, and that member as it was written. */
	#lastAddress: {address: string; member: Buffer} | undefined;

	constructor(context: Context) {
		this.#context = context;
	}

	/** Moves the entry's start past the plugin's name. Undefined for core's own records. */
	writerOf(entry: Entry): Plugin | undefined {
		const plugin = entry.isJson ? this.#writerOfJson(entry) : this.#writerOfText(entry);
		if (plugin !== undefined && plugin === this.#builtIn) entry.skip(builtInName);
		return plugin;
	}

	#writerOfText(entry: Entry): Plugin | undefined {
		if (!mayBeRelayed(entry.bytes, entry.start)) return undefined;
		if (entry.startsWith(this.#lastLogger)) {
			entry.start += this.#lastLogger.length;
			return this.#lastPlugin;
		}
		const match = entry.skip(relay);
		if (!match) return undefined;
		const plugin = this.named(match[1] ?? match[2] ?? '');
		if (match[0].endsWith(' ')) {
			this.#lastLogger = Bytes.of(match[0]);
			this.#lastPlugin = plugin;
		}
		return plugin;
	}

	/** By the name or path of its binary. */
	named(path: string): Plugin {
		this.#lastNamed = this.#byBinary.get(path) ?? this.#add(path);
		return this.#lastNamed;
	}

	#add(path: string): Plugin {
		const {run, store} = this.#context;
		const binary = detached(path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).slice(0, 200));
		const [, name = binary, version] = binaryName.exec(binary) ?? [];
		const plugin = run.plugins.get(name) ?? {name, version, source: store.marks.sourceNamed(name)};
		plugin.version ??= version ?? /[/\\](\d+\.\d+\.\d+)[/\\]/.exec(path)?.[1];
		run.plugins.set(name, plugin);
		if (name === 'terraform') this.#builtIn = plugin;
		this.#byBinary.set(detached(path), plugin);
		return plugin;
	}

	#writerOfJson(entry: Entry): Plugin | undefined {
		const {module} = entry;
		if (module === undefined || /^(?:provider|provisioner|plugin)(?:\.stdio)?$/.test(module)) return undefined;
		if (/^(?:provider|provisioner|plugin)\./.test(module)) return this.named(module.slice(module.indexOf('.') + 1));
		// A provider's own module name replaces its binary's.
		const last = this.#lastAddress;
		if (last && entry.raw.codes.subarray(entry.jsonStart, entry.jsonEnd).includes(last.member))
			return this.named(last.address);
		const field = fieldsIn(entry);
		const address = field('tf_provider_addr');
		if (address === undefined) return this.named(module.replace(/\..*/, ''));
		if (address !== unnamedAddress) {
			this.#lastAddress = {address, member: Buffer.from(`tf_provider_addr":"${address}"`)};
			return this.named(address);
		}
		this.#lastAddress = undefined;
		const type = field('tf_resource_type') ?? field('tf_data_source_type');
		return this.#context.run.plugins.get(type?.replace(/_.*/, '') ?? '') ?? this.#lastNamed ?? this.named(address);
	}
}
