import type {Bytes} from '../../log/bytes.ts';
import {closingQuote} from '../../log/quotes.ts';
import {quotedStrings, unquote} from '../../parse/go-text.ts';
import {withheld} from '../../parse/sharing.ts';
import {detached, type NodeTable} from '../../store/node.ts';
import {TextMap} from '../../store/text-map.ts';
import {isNodeName, parseAddress} from '../../terraform/address.ts';
import {hasCoreWording} from './core-wording.ts';
import {anyUrl} from './message.ts';
import {looksLikeKey, type StandIns} from './stand-ins.ts';

/** A stretch of a message and what stands for it in the copy: by default itself. */
type Stretch = {start: number; end: number; standIn?: string};

/** A message with no plugin's name before it, and what the copy has for it. */
export type CoreMessage = {text: string; kept: string; isWhole: boolean};

const mostBytesRemembered = 2 ** 23;

const quoted = String.raw`"(?:[^"\\]|\\.){0,4096}"`;
/** The fields that say which plugin a record is about and how it, or the recorded command, ended. */
const plainKeys = 'path|plugin|address|err|error|level|channel|signal|detailed_exitcode|incomplete|EXTRA_VALUE_AT_END';
const numberKeys = 'pid|id|len|version|status';
const plainKey = new RegExp(`^(?:${plainKeys})$`);
/** A URL, a query or a Go value, which make a field less than plain. */
const nestedValue = /[?{]|:\/\//;

/** For a member of one of core's JSON records. */
export const isPlainField = (key: string, value: unknown) =>
	plainKey.test(key) && typeof value === 'string' && !nestedValue.test(value);

/** A message with none of these is only Terraform's own wording, names and numbers. */
const signOfValue = /["={]|:\/\/|map\[|cty\.| command|\d[A-Za-z\d]/g;

// Each of these is tried at a sign. Its first group, if it has one, is the part before the sign.
const plainField = new RegExp(
	String.raw`(?<=\b(?:${numberKeys}))=\d+(?!\S)|(?<=\b(?:${plainKeys}))=(?:${quoted}|\S*)|=>`,
	'y',
);
const place = new RegExp(String.raw`(?<=hcl\.Range)\{Filename:${quoted}(?:, \w+:hcl\.Pos\{[\w:, ]+\}){2}\}`, 'y');
const goValue = /(?<=([\w.&*[\]]{0,100}))(?:\{|map\[|cty\.(?:True|False|(?!NullVal|UnknownVal)\w+(?:Val|Empty)\())/y;
const url = /(?<=([a-z\d+]{0,20})):\/\/[^\s"'<>]*[^\s"'<>.,:;)]/y;
const command = /(?<!:) command\b(?! args)[^:]{0,30}: /y;
const word = /(?<=(\.?\w{0,200}))[A-Za-z\d]+/y;

/** The words by which Terraform says that a quoted string is a name or its own question. */
const nameBefore =
	/(?<=\b(?:provider|provisioner|plugin|type|module|workspace|variable|run|with|version|for input):? )/iy;
const nameAfter = / (?:backend|provider)\b/y;
const addressBefore = /(?<=(?:\]|\w\.[\w-]{1,200}) )/y;
const providerSource = /^[\w.:-]+\.[a-z]+\/[\w-]+\/[\w-]+$/;
const argumentList = /^CLI (?:command )?args: \[\]string\{/;
const assignment = /^((?:--?[\w-]+=)?(?!-)[\w.-]+ ?=).+/s;

function stretchAt(pattern: RegExp, message: string, at: number): Stretch | undefined {
	pattern.lastIndex = at;
	const match = pattern.exec(message);
	return match ? {start: at - (match[1]?.length ?? 0), end: at + match[0].length} : undefined;
}

/** For a value whose end is not sure. */
const restFrom = (message: string, start: number): Stretch => ({start, end: message.length, standIn: withheld});

/** Keeps the wording and the names in one of core's own messages, and drops any value that it prints. */
export class CoreMessages {
	readonly #standIns: StandIns;
	readonly #nodes: NodeTable;
	/** Nodes' names as they are quoted, which most quoted strings are. */
	readonly #quotedNodes = new Set<string>();
	/** Messages that were kept whole, since each graph and each walk repeats most of those of the one before. */
	#whole = new TextMap<CoreMessage>();
	#bytesRemembered = 0;

	constructor(standIns: StandIns, nodes: NodeTable) {
		this.#standIns = standIns;
		this.#nodes = nodes;
	}

	read(bytes: Bytes, start: number, end: number): CoreMessage {
		const known = this.#whole.get(bytes, start, end);
		if (known) return known;
		const text = bytes.text(start, end);
		const kept = hasCoreWording(text) ? this.#withoutValues(text) : withheld;
		if (kept !== text) return {text, kept, isWhole: false};
		this.#bytesRemembered += end - start;
		if (this.#bytesRemembered > mostBytesRemembered) [this.#whole, this.#bytesRemembered] = [new TextMap(), 0];
		return this.#whole.add(bytes, start, end, {text, kept, isWhole: true});
	}

	#withoutValues(message: string): string {
		const lead = message.startsWith('CLI ') ? argumentList.exec(message)?.[0] : undefined;
		if (lead) return `${lead}${this.#arguments(quotedStrings(message)).join(', ')}}`;
		let kept = '';
		let copied = 0;
		signOfValue.lastIndex = 0;
		for (let sign = signOfValue.exec(message); sign; sign = signOfValue.exec(message)) {
			const stretch = this.#stretchAt(message, sign.index);
			if (!stretch) continue;
			signOfValue.lastIndex = stretch.end;
			if (stretch.standIn === undefined) continue;
			kept += message.slice(copied, stretch.start) + stretch.standIn;
			copied = stretch.end;
		}
		return copied === 0 ? message : kept + message.slice(copied);
	}

	#stretchAt(message: string, at: number): Stretch | undefined {
		switch (message[at]) {
			case '"':
				return this.#string(message, at);
			case '=': {
				const field = stretchAt(plainField, message, at);
				if (field && !nestedValue.test(message.slice(at, field.end))) return field;
				return restFrom(message, at + (message[at + 1] === ' ' ? '= ' : '=').length);
			}
			case ' ': {
				const label = stretchAt(command, message, at);
				return label && restFrom(message, label.end);
			}
			case ':': {
				const found = stretchAt(url, message, at);
				return found && {...found, standIn: this.#standIns.url(message.slice(found.start, found.end))};
			}
			case '{':
			case 'm':
			case 'c': {
				const value = stretchAt(goValue, message, at);
				return stretchAt(place, message, at) ?? (value && restFrom(message, value.start));
			}
			default:
				return this.#word(message, at);
		}
	}

	/** A word with a dot before it or an underscore in it is part of a name. */
	#word(message: string, at: number): Stretch | undefined {
		const found = stretchAt(word, message, at);
		const text = found ? message.slice(found.start, found.end) : '';
		return found && looksLikeKey(text) && !/[._]/.test(text) ? {...found, standIn: this.#standIns.of(text)} : found;
	}

	#string(message: string, start: number): Stretch {
		const end = closingQuote(message, start, message.length) + 1;
		if (end === 0) return restFrom(message, start);
		const isInstanceKey = message[start - 1] === '[' && message[end] === ']' && /[\w-]/.test(message.charAt(start - 2));
		if (isInstanceKey || this.#isName(message, start, end)) return {start, end};
		return {start, end, standIn: `"${this.#standIns.of(message.slice(start, end))}"`};
	}

	#isName(message: string, start: number, end: number): boolean {
		const written = message.slice(start + 1, end - 1);
		if (written === '' || this.#quotedNodes.has(written)) return true;
		const text = unquote(written);
		if (this.#nodes.find(text)) {
			this.#quotedNodes.add(detached(written));
			return true;
		}
		if (stretchAt(nameBefore, message, start) || stretchAt(nameAfter, message, end)) return true;
		// What follows an address is its object's id.
		if (stretchAt(addressBefore, message, start)) return false;
		if (!isNodeName(text)) return providerSource.test(text);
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
			return JSON.stringify(text.replace(new RegExp(anyUrl, 'g'), found => this.#standIns.url(found)));
		});
	}
}
