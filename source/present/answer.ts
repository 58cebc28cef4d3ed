import type {Guard} from './guard.ts';
import {fenced} from './markdown.ts';
import type {Row} from './row.ts';

/** One answer in each of its forms. Commands print it; the explorer shows its rows and copies any form. */
export type Answer = {
	rows(): Row[];
	json(): unknown;
	/** Further formats, already guarded. */
	formats?: Record<string, () => string>;
};

export function formatsOf(answer: Answer, guard: Guard): Record<string, () => string> {
	const text = () => guard.plain(answer.rows());
	return {text, markdown: () => fenced(text()), json: () => guard.json(answer.json()), ...answer.formats};
}
