import type {Entry} from '../log/entry.ts';
import type {Plugin} from '../store/facts.ts';
import {detached} from '../store/node.ts';
import type {Context} from './context.ts';
import {fieldsOf} from './fields.ts';
import {hasAt} from './rules.ts';

/** The logger's name before a relayed line, in each era. */
const relay =
	/(?:(?:provider|provisioner|plugin)\.(?!stdio|\()|plugin: (?=terraform)|(?=terraform-provi[ds]))([\w.-]{1,200})(?:: |:?(?=\s*$))|(backend-[\w.-]{1,80}): /my;
/** A plugin inside Terraform's own binary, as all were from 0.7 to 0.9, names itself before each message. */
const builtInName = /[\w-]{1,60} \(internal\) /y;
const binaryName = /^(?:terraform-(?:provider|provisioner)-)?(.+?)(?:_v?(\d+\.\d+\.\d+(?:-[\w.]+?)?))?(?:_x\d+)?(?:\.exe)?$/;

/** Tells which plugin wrote a record. A backend counts as one, since it logs requests in the same way. */
export class Plugins {
	readonly #context: Context;
	readonly #byBinary = new Map<string, Plugin>();
	#lastLogger = '\n';
	#lastPlugin: Plugin | undefined;

	constructor(context: Context) {
		this.#context = context;
	}

	/** Moves the entry's start past the plugin's name. Undefined for core's own records. */
	writerOf(entry: Entry): Plugin | undefined {
		const plugin = entry.json === undefined ? this.#writerOfText(entry) : this.#writerOfJson(entry);
		if (plugin?.name !== 'terraform') return plugin;
		builtInName.lastIndex = entry.start;
		if (builtInName.test(entry.text)) entry.start = Math.min(builtInName.lastIndex, entry.end);
		return plugin;
	}

	#writerOfText(entry: Entry): Plugin | undefined {
		const {text, start} = entry;
		const initial = text[start];
		const mayBeRelayed = initial === 'p' || (initial === 't' && text[start + 9] === '-') || (initial === 'b' && text[start + 7] === '-');
		if (!mayBeRelayed) return undefined;
		if (!hasAt(text, start, this.#lastLogger)) {
			relay.lastIndex = start;
			const match = relay.exec(text);
			if (!match) return undefined;
			const plugin = this.named(match[1] ?? match[2]!.split('.')[0]!);
			entry.start = Math.min(relay.lastIndex, entry.end);
			if (!match[0].endsWith(' ')) return plugin;
			this.#lastLogger = detached(match[0]);
			this.#lastPlugin = plugin;
			return plugin;
		}
		entry.start = Math.min(start + this.#lastLogger.length, entry.end);
		return this.#lastPlugin;
	}

	/** By the name or path of its binary. */
	named(path: string): Plugin {
		const known = this.#byBinary.get(path);
		if (known) return known;
		const {run, store} = this.#context;
		const binary = detached(path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).slice(0, 200));
		const [, name = binary, version] = binaryName.exec(binary) ?? [];
		const plugin = run.plugins.get(name) ?? {name, version, source: store.marks.sourceNamed(name)};
		plugin.version ??= version ?? /[/\\](\d+\.\d+\.\d+)[/\\]/.exec(path)?.[1];
		run.plugins.set(name, plugin);
		this.#byBinary.set(detached(path), plugin);
		return plugin;
	}

	#writerOfJson({module, json}: Entry): Plugin | undefined {
		if (module === undefined || /^(?:provider|provisioner|plugin)(?:\.stdio)?$/.test(module)) return undefined;
		if (/^(?:provider|provisioner|plugin)\./.test(module)) return this.named(module.slice(module.indexOf('.') + 1));
		// A provider's own module name replaces its binary's.
		return this.named(fieldsOf('', json)('tf_provider_addr') ?? module.split('.')[0]!);
	}
}
