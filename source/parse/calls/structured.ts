import type {Entry} from '../../log/entry.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Body, Context} from '../context.ts';
import type {Rules} from '../rules.ts';
import {type Fields, fieldsOf} from './fields.ts';
import type {SmallFacts} from './small-facts.ts';
import {hasBar} from './wire/wire-lines.ts';

/** What a rule reads of its record: the few facts that tie an answer to its call, all small facts, or its text too. */
export type Needs = 'answer' | 'facts' | 'text';

const longestText = 2 ** 22;

/**
 * A plugin's record with fields, which may go on for many lines. One object serves record after record, and keeps the
 * text only for a rule that asks for it, or for a copy for other people.
 */
export class StructuredRecord implements Body {
	readonly facts: SmallFacts;
	readonly at: Moment = {line: 0, time: 0};
	lastLine = 0;
	/** From the end of the rule's prefix. */
	text: string | undefined;
	json: string | undefined;
	readonly #context: Context;
	#take: (() => void) | undefined;
	#isInFields = true;

	constructor(context: Context, facts: SmallFacts) {
		this.#context = context;
		this.facts = facts;
	}

	/** Makes a rule that calls `take` once the whole record has been read. */
	rule(needs: Needs, take: () => void): Rules[string] {
		const keepsText = needs === 'text' || this.#context.share !== undefined;
		return (entry, rest) => {
			const {facts} = this;
			facts.clear(needs === 'answer');
			facts.read(entry);
			this.at.line = this.lastLine = entry.line;
			this.at.time = facts.time ?? this.#context.timeOf(entry);
			this.text = keepsText ? entry.bytes.text(rest, entry.end) : undefined;
			this.json = keepsText ? entry.json : undefined;
			if (facts.isComplete) take();
			else {
				this.#take = take;
				this.#isInFields = true;
				this.#context.body = this;
			}
		};
	}

	/** Finds nothing unless the text was kept. */
	fields(): Fields {
		return fieldsOf(this.text ?? '', this.json);
	}

	line(entry: Entry): boolean {
		if (!this.#take) return false;
		// Through Terraform 1.5 a value's lines are not marked, so they could as well be the console's.
		this.#isInFields &&= entry.indent > 1;
		if (!hasBar(entry) && !entry.isJson) this.facts.read(entry);
		if (this.text !== undefined && this.text.length < longestText) this.text += `\n${entry.indented}`;
		this.lastLine = entry.line;
		if (this.facts.isComplete) this.end();
		return this.#isInFields;
	}

	end(): void {
		const take = this.#take;
		this.#take = undefined;
		this.at.time = this.facts.time ?? this.at.time;
		take?.();
	}
}
