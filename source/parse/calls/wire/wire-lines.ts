// biome-ignore-all lint/style/noNonNullAssertion: typed arrays are indexed in a hot loop
import {Bytes} from '../../../log/bytes.ts';
import {bar, upperA, upperZ} from '../../../log/codes.ts';
import {type Entry, Level} from '../../../log/entry.ts';

export const methods = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS', 'LIST', 'LOCK', 'UNLOCK', 'MERGE'];
const method = `(${methods.join('|')})`;

/** A few words may stand before either first line. No more, since Google's retry messages quote whole responses. */
export const requestLine = new RegExp(String.raw`^(?:[^"]{0,60}[:>] ?)?${method} (\S+) HTTP/\d(?:\.\d)?$`);
export const statusLine = /^(?:[\w .<-]{0,40}(?:response|result)\w*: ?)?HTTP\/\d(?:\.\d)? (\d{3})\b/i;
/** Opens Databricks' form, and stands before AzureAD's status line. */
export const methodAndUrl = new RegExp(String.raw`^${method} ((?:/|https?://)\S*)$`);
export const heading = /^(?!["{[]\s*["{]|")[^{]{0,120}?(?:request|response|result)/i;
export const answeredUrl = / for (?:[A-Z]+ )?(https?:\/\/\S+):[\s=]*$/;
export const endMark = /^(?:-{20,}|={5,} End .*)$/;
export const hostHeader = /^(?:\* )?Host: *(\S+)/im;

const trailingFields = /: (?:[@\w.-]{1,80}=(?:"(?:[^"\\]|\\.){0,400}"|[^\s"]{0,400}) ){0,40}timestamp="?\d[\w:.+-]+"?$/;
const longestFields = 4000;

/** The relay adds a record's fields to the last line of its message. */
export function withoutFields(line: string): string {
	if (!line.includes('timestamp=')) return line;
	const tail = line.slice(-longestFields);
	const at = tail.search(trailingFields);
	return at === -1 ? line : line.slice(0, line.length - tail.length + at);
}

/** A line of a field's value, which the text format puts behind a bar and escapes. */
export const withoutBar = (line: string) => line.replace(/^\| ?/, '').replace(/\\r$/, '');

const protocol = Bytes.of('HTTP/');
const timestampKey = Bytes.of(' timestamp=');
enum TimestampLength {
	inUtc = 24,
	/** With an offset, and in quotes. */
	longest = 30,
	/** Quotes add this much, and an offset twice as much. */
	step = 2,
}
const isCapital = (code: number) => code >= upperA && code <= upperZ;

export function endsWithTimestamp({bytes, start, end}: Entry): boolean {
	for (let length = TimestampLength.inUtc; length <= TimestampLength.longest; length += TimestampLength.step) {
		const at = end - length - timestampKey.length;
		if (at >= start && bytes.has(at, timestampKey)) return true;
	}
	return false;
}

/** Whether a record without a level of its own is a line that the plugin printed, and no structured record. */
export function isRelayedText(entry: Entry): boolean {
	return (entry.level === Level.debug || entry.level === Level.none) && !entry.json?.includes('"timestamp":"');
}

export function hasBar({bytes, start, indent}: Entry): boolean {
	return indent > 0 && bytes.codes[start] === bar;
}

/** False for nearly every line that is no heading, request line or status line. Every plugin's line is asked. */
export function mayOpenDump(entry: Entry): boolean {
	const {bytes, end} = entry;
	const start = hasBar(entry) ? entry.start + '| '.length : entry.start;
	const last = bytes.charAt(end - 1);
	if (last === ':' || last === '=' || last === '-' || bytes.charAt(start) === '=') return true;
	const {codes} = bytes;
	const opensWithCapitals = isCapital(codes[start]!) && isCapital(codes[start + 1]!) && isCapital(codes[start + 2]!);
	return opensWithCapitals || bytes.has(end - 'HTTP/1.1'.length, protocol);
}
