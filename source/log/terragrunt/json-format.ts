import {stripVTControlCharacters} from 'node:util';
import {anyEnvelope} from '../envelope/envelope.ts';
import {limits, lineTooLong} from '../limits.ts';
import {listedUnit, UnitNames} from './unit-names.ts';

type Message = {time?: unknown; level?: unknown; msg?: unknown; [field: string]: unknown};

const messageStart = /\{"(?:time|level)": ?"[^"\n]*", ?"(?:level|msg|prefix)":/;
const terragruntSign = /terragrunt|"(?:working-dir|tf-path)"|"- (?:Unit|Module) |TF_LOG: |units will be run/i;
const record = /^\d{4}-\d\d-\d\dT(\d\d:\d\d:\d\d\.\d{3})\S* \[(TRACE|DEBUG|INFO|WARN|ERROR)\] *(.*)/s;
const timeOfDay = /\d\d:\d\d:\d\d(?:\.\d{3})?/;
const labelWidth = 'STDOUT'.length;

/** Whether a log's start shows it to be in Terragrunt's JSON format. Undefined while it shows nothing. */
export function isTerragruntJson(head: string): boolean | undefined {
	const message = head.search(messageStart);
	const envelope = head.search(anyEnvelope);
	if (message !== -1 && (envelope === -1 || message < envelope)) return terragruntSign.test(head) || undefined;
	return envelope === -1 ? undefined : false;
}

function messageIn(json: string): Message | undefined {
	try {
		return JSON.parse(json) as Message;
	} catch {
		return undefined;
	}
}

/**
 * Writes Terragrunt's JSON format as its text format. One JSON line holds whatever one read of Terraform's pipe
 * brought, often hundreds of records, and every answer needs a line for each.
 */
export class JsonFormat {
	readonly #names = new UnitNames();
	/** What each of a unit's streams has left of an unfinished line, with that line's prefix. */
	readonly #unfinished = new Map<string, {text: string; write: (line: string) => string}>();
	/** Terragrunt's own stamps are whole seconds, so a unit's latest record may know better. */
	readonly #latest = new Map<string, string>();

	/** The lines that stand for one, each with its newline. */
	lines(line: string): string {
		const at = line.search(messageStart);
		const message = at === -1 ? undefined : messageIn(line.slice(at));
		if (typeof message?.msg !== 'string') return `${line}\n`;
		const {msg, level, time, 'tf-path': program, 'working-dir': folder = message.prefix} = message;
		const unit = typeof folder === 'string' ? this.#names.resolve(folder) : '';
		const margin = line.slice(0, at);
		const own = {stamp: timeOfDay.exec(String(time))?.[0] ?? '00:00:00', label: String(level).toUpperCase()};
		if (typeof program !== 'string') {
			for (const [, name = ''] of msg.matchAll(new RegExp(listedUnit, 'gm'))) this.#names.add(name);
			return `${margin}${this.#prefix(unit, own)}${msg.replaceAll('\n', `\n${margin}`)}\n`;
		}
		const write = (text: string) => {
			const [, stamp, label, said] = record.exec(text.replace(/^(?:\x1B\[0m)+/, '')) ?? [];
			if (stamp) this.#latest.set(unit, stamp);
			const prefix = this.#prefix(unit, stamp && label ? {stamp, label} : own);
			return `${margin}${prefix}${program.replace(/.*[/\\]/, '')}: ${stamp ? `TF_LOG: ${said}` : text}\n`;
		};
		return this.#relay(`${own.label} ${unit}`, msg, write);
	}

	/** The lines that were never finished. */
	rest(): string {
		return Array.from(this.#unfinished.values(), ({text, write}) => write(text)).join('');
	}

	#relay(stream: string, text: string, write: (line: string) => string): string {
		const begun = this.#unfinished.get(stream)?.text;
		// Some of Terragrunt's streams come a line at a time, with no newline.
		if (begun === undefined && !text.includes('\n')) return write(text);
		const lines = ((begun ?? '') + text).split('\n');
		const last = lines.pop() ?? '';
		// Terragrunt ends a coloured message with a reset of its own.
		const unfinished = last.replace(/\x1B\[0m$/, '');
		if (stripVTControlCharacters(unfinished) === '') this.#unfinished.delete(stream);
		else this.#unfinished.set(stream, {text: unfinished, write});
		return lines.map(write).join('');
	}

	#prefix(unit: string, {stamp, label}: {stamp: string; label: string}): string {
		const latest = this.#latest.get(unit);
		const finer = latest?.startsWith(stamp) ? latest : `${stamp}.000`;
		return `${stamp.includes('.') ? stamp : finer} ${label.padEnd(labelWidth)} ${unit && `[${unit}] `}`;
	}
}

const longestDoubt = 2 ** 16;

/** Passes a log on as it is, unless it proves to be in Terragrunt's JSON format, and then calls `onRewrite`. */
export async function* withoutTerragruntJson(chunks: AsyncIterable<Buffer>, onRewrite: () => void) {
	const format = new JsonFormat();
	const decoder = new TextDecoder();
	let isJson: boolean | undefined;
	let passed = 0;
	let begun = '';
	for await (const chunk of chunks) {
		if (passed < longestDoubt) isJson ??= isTerragruntJson(chunk.toString('utf8', 0, longestDoubt));
		passed += chunk.length;
		if (!isJson) {
			yield chunk;
			continue;
		}
		onRewrite();
		const [first = '', ...others] = decoder.decode(chunk, {stream: true}).split('\n');
		const lines = [begun + first, ...others];
		begun = lines.pop() ?? '';
		if (begun.length > limits.lineBytes) throw lineTooLong('A line');
		yield Buffer.from(lines.map(line => format.lines(line)).join(''));
	}
	if (isJson) yield Buffer.from((begun && format.lines(begun)) + format.rest());
}
