import {quotedStrings, unquote} from '../../parse/go-text.ts';
import {withheld} from '../../parse/sharing.ts';
import type {NodeTable} from '../../store/node.ts';
import {isNodeName, parseAddress} from '../../terraform/address.ts';
import {anyUrl, valueOpening} from './message.ts';
import {looksLikeKey, type StandIns} from './stand-ins.ts';

const quoted = String.raw`"(?:[^"\\]|\\.){0,4096}"`;
/** The fields that say which plugin a record is about and how it, or the recorded command, ended. */
const plainKeys = 'path|plugin|address|err|error|level|channel|signal|detailed_exitcode|incomplete|EXTRA_VALUE_AT_END';
const numberKeys = 'pid|id|len|version|status';
export const plainKey = new RegExp(`^(?:${plainKeys})$`);

/** The first that fits wins. What none of them fits is Terraform's own wording. */
const token = new RegExp(
	[
		// Kept: an instance key, a place in a configuration, and the plain fields.
		String.raw`(?<=[\w-])\[${quoted}\]`,
		String.raw`hcl\.Range\{Filename:${quoted}(?:, \w+:hcl\.Pos\{[\w:, ]+\}){2}\}`,
		String.raw`\b(?:${numberKeys})=\d+(?!\S)`,
		String.raw`\b(?:${plainKeys})=(?:${quoted}|\S*)`,
		`(?<string>${quoted})`,
		`(?<url>${anyUrl})`,
		// These open a value whose end is not sure, so the rest of the message goes.
		String.raw`(?<lead>(?<=\w)=(?!>)| = |(?<= )command\b(?! args)[^:]{0,30}: )`,
		String.raw`(?<value>${valueOpening}|\bcty\.(?:True|False)|")`,
		String.raw`(?<word>(?<![\w.])(?=[A-Za-z]*\d[A-Za-z\d])[A-Za-z\d]{16,})`,
	].join('|'),
	'g',
);
/** False for most messages, and quicker than `token`. */
const mayHoldValue = /["={]|:\/\/|map\[|cty\.| command|\d[A-Za-z\d]{4}|[A-Za-z\d]{15}\d/;

/** The words by which Terraform says that a quoted string is a name or its own question. */
const nameBefore = /\b(?:provider|provisioner|plugin|type|module|workspace|variable|run|with|version|for input):? $/i;
const nameAfter = /^ (?:backend|provider)\b/;
const providerSource = /^[\w.:-]+\.[a-z]+\/[\w-]+\/[\w-]+$/;
const argumentList = /^(CLI (?:command )?args: \[\]string\{).*/;
const assignment = /^((?:--?[\w-]+=)?(?!-)[\w.-]+ ?=).+/s;

/** Keeps the wording and the names in one of core's own messages, and drops any value that it prints. */
export class CoreMessages {
	readonly #standIns: StandIns;
	readonly #nodes: NodeTable;

	constructor(standIns: StandIns, nodes: NodeTable) {
		this.#standIns = standIns;
		this.#nodes = nodes;
	}

	withoutValues(message: string): string {
		if (!mayHoldValue.test(message)) return message;
		const lead = message.startsWith('CLI ') ? argumentList.exec(message)?.[1] : undefined;
		if (lead) return `${lead}${this.#arguments(quotedStrings(message)).join(', ')}}`;
		let kept = '';
		let at = 0;
		token.lastIndex = 0;
		for (let match = token.exec(message); match; match = token.exec(message)) {
			const {string, url, lead, value, word} = match.groups ?? {};
			const before = message.slice(at, match.index);
			if (lead ?? value) return kept + before + (lead ?? '') + withheld;
			let standIn: string | undefined;
			if (string && !this.#isName(string, message, match.index)) standIn = `"${this.#standIns.of(string)}"`;
			else if (url) standIn = this.#standIns.url(url);
			else if (word && looksLikeKey(word)) standIn = this.#standIns.of(word);
			if (standIn === undefined) continue;
			kept += before + standIn;
			at = token.lastIndex;
		}
		return kept + message.slice(at);
	}

	#isName(string: string, message: string, at: number): boolean {
		const text = unquote(string.slice(1, -1));
		if (text === '' || this.#nodes.find(text)) return true;
		if (nameBefore.test(message.slice(Math.max(0, at - 20), at))) return true;
		if (nameAfter.test(message.slice(at + string.length)) || providerSource.test(text)) return true;
		// What follows an address is its object's id.
		if (!isNodeName(text) || /(?:\]|\w\.[\w-]+) $/.test(message.slice(Math.max(0, at - 300), at))) return false;
		// A host's or a file's name has dots too, but a resource's type has an underscore.
		const {kind, type, module} = parseAddress(text);
		return kind !== 'resource' || module !== '' || type.includes('_');
	}

	/** Drops the value of each `NAME=VALUE`, and the id that `import` is given after the address. */
	#arguments(args: string[]): string[] {
		const importAt = args.indexOf('import');
		return args.map((argument, index) => {
			const isImportId = importAt !== -1 && index > importAt + 1 && index === args.length - 1;
			const text = isImportId ? withheld : argument.replace(assignment, `$1${withheld}`);
			return JSON.stringify(text.replace(new RegExp(anyUrl, 'g'), url => this.#standIns.url(url)));
		});
	}
}
