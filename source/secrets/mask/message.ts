import {Bytes} from '../../log/bytes.ts';
import {type Entry, EntryKind} from '../../log/entry.ts';
import {openNestedEnvelope} from '../../log/envelope/envelope.ts';
import {Unwrapper} from '../../log/envelope/unwrap.ts';

/** What a line says, and where that stands in it. */
export interface Message {
	text: string;
	/** Where `text` starts in the line. */
	offset: number;
	/** The Terragrunt unit that wrote it, or ''. */
	unit: string;
	/** The plugin that wrote it, '' for Terraform itself, or undefined if the line starts no record. */
	logger: string | undefined;
	/** 1 on a line of a field's multi-line value, which hclog starts with `|`, or else 0. */
	bars: number;
	/** How many spaces come right before it. */
	indent: number;
}

const LOGGER = /(?:plugin: )?((?:provider|plugin)\.[\w.-]{1,100}|terraform-provi[\w.-]{1,100}):(?: +|$)/y;
/** hclog's bar before each line of a value, or the side of a diagnostic's box. */
const MARGIN = /^[\s│]*(\|(?!\S))?[\s│]*/;
const PLUGIN_CLOCK = /: timestamp=\S+$/;
const LONGEST_CLOCK = 60;

const bare = new Unwrapper();

/** Unwraps a line that is not one of a file's: part of a string, or of a text that stands alone. */
export const bareEntry = (line: string) => bare.reread(0, Bytes.of(line));

/** The message of a line that the parser's unwrapper has read as `entry`. A JSON record's is the whole record. */
export function messageOf(line: string, entry: Entry): Message {
	const unit = entry.unit ?? '';
	const brace = line.indexOf('{"');
	const record = () => ({
		text: line.slice(brace).trimEnd(),
		offset: brace,
		unit,
		logger: undefined,
		bars: 0,
		indent: 0,
	});
	if (entry.isJson && brace !== -1) return record();

	const plugin = entry.kind === EntryKind.foreign ? undefined : entry.skip(LOGGER)?.[1];
	if (plugin) openNestedEnvelope(entry);
	let text = entry.content;
	let offset = line.lastIndexOf(text);
	// What the unwrapper took out of a JSON string does not stand in the line as it is.
	if (brace !== -1 && brace < offset + (offset === -1 ? line.length : 0) && isJsonRecord(line.slice(brace)))
		return record();
	if (offset === -1) [text, offset] = [line, 0];

	const [margin = '', bar] = MARGIN.exec(text) ?? [];
	const clock = PLUGIN_CLOCK.exec(text.slice(-LONGEST_CLOCK))?.[0] ?? '';
	text = text.slice(margin.length, text.length - clock.length).trimEnd();
	offset += margin.length;
	let indent = 0;
	while (line[offset - indent - 1] === ' ') indent++;
	const logger = plugin ?? (entry.kind === EntryKind.record ? '' : undefined);
	return {text, offset, unit, logger, bars: bar ? 1 : 0, indent};
}

/** Terraform's JSON records, and Terragrunt's. */
export function isJsonRecord(text: string): boolean {
	return /^\{"(?:@|time")/.test(text) && (text.includes('"@message":') || text.includes('"msg":'));
}
