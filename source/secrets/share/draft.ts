import {withheld} from '../../parse/sharing.ts';

export type Field = readonly [key: string, value: string];

const needsQuotes = /[\s"\\]/;

/** As Terraform's logger writes a field's value: it escapes quotes, and not backslashes. */
function written(value: string): string {
	return value === '' || needsQuotes.test(value) ? `"${value.replaceAll('"', '\\"')}"` : value;
}

/** A line of a text log, or of a JSON record's message, as the copy will have it. */
export class Draft {
	/** The prefix, the envelope, the logger's name and the indentation. */
	head: string;
	/** What follows the head unless a rule says otherwise. */
	usual = withheld;
	declared: string | undefined = undefined;

	constructor(head: string) {
		this.head = head;
	}

	declareLine(text: string): void {
		this.declared = text.includes('\n') ? text.replaceAll('\n', ' ') : text;
	}

	declareRecord(message: string, fields: Iterable<Field>): void {
		let text = '';
		for (const field of fields) text += ` ${field[0]}=${written(field[1])}`;
		this.declareLine(text === '' ? message : `${message}:${text}`);
	}

	toString(): string {
		return this.head + (this.declared ?? this.usual);
	}
}

/** A line of a JSON log, which is written anew from the members that are kept. */
export class JsonDraft {
	readonly #prefix: string;
	readonly #members: Record<string, unknown>;
	/** The lines of its message. */
	readonly parts: Draft[] = [];
	#wholeMessage: string | undefined;

	constructor(prefix: string, level: string, module: string | undefined, timestamp: string) {
		this.#prefix = prefix;
		this.#members = {'@level': level, '@message': withheld, '@module': module, '@timestamp': timestamp};
	}

	/** A text of one line stands for the latest part, and one of several for the whole message. */
	declareLine(text: string): void {
		if (text.includes('\n')) this.#wholeMessage = text;
		else this.parts.at(-1)?.declareLine(text);
	}

	declareRecord(message: string, fields: Iterable<Field>): void {
		this.declareEvent(message, Object.fromEntries(fields));
	}

	declareEvent(message: string, members: Record<string, unknown>): void {
		this.#wholeMessage = message;
		this.add(members);
	}

	add(members: Record<string, unknown>): void {
		Object.assign(this.#members, members);
	}

	toString(): string {
		const head = this.parts[0]?.head ?? '';
		this.#members['@message'] = this.#wholeMessage === undefined ? this.parts.join('\n') : head + this.#wholeMessage;
		return this.#prefix + JSON.stringify(this.#members);
	}
}
