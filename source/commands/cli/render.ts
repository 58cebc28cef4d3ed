import {formatsOf} from '../../present/answer.ts';
import type {Guard} from '../../present/guard.ts';
import {lookOf, paint} from '../../terminal/paint.ts';
import {type PrintedAnswer, UsageError} from '../command.ts';

const batchSize = 200;

/** An answer in one format, a part at a time, since the whole may outgrow the heap or the longest string. */
export function render(answer: PrintedAnswer, format: string, guard: Guard): Iterable<string> {
	if (format === 'text') return textPieces(answer, guard);
	if (format === 'json') return jsonPieces(answer.json(), guard);
	const formats = new Map(Object.entries(formatsOf(answer, guard)));
	const text = formats.get(format);
	if (!text) throw new UsageError(`This answer has no format "${format}"; it has: ${[...formats.keys()].join(', ')}.`);
	return [text()];
}

function* inBatches<Item>(items: Iterable<Item>): Generator<Item[]> {
	let batch: Item[] = [];
	for (const item of items) {
		if (batch.push(item) < batchSize) continue;
		yield batch;
		batch = [];
	}
	if (batch.length > 0) yield batch;
}

function* textPieces(answer: PrintedAnswer, guard: Guard): Generator<string> {
	const look = process.stdout.isTTY && process.env.TERM !== 'dumb' ? lookOf(process.env) : undefined;
	for (const rows of inBatches(answer.eachRow?.() ?? answer.rows())) {
		if (look) for (const {spans} of guard.rows(rows)) yield `${paint(spans, look)}\n`;
		else yield guard.plain(rows);
	}
}

const isList = (value: unknown): value is Iterable<unknown> =>
	typeof value === 'object' && value !== null && Symbol.iterator in value;

/** The text that `guard.json` would give, with each list at the top of the document taken in batches. */
export function* jsonPieces(document: unknown, guard: Guard): Generator<string> {
	const fields = Object.entries(document ?? {});
	if (isList(document) || !fields.some(([, value]) => isList(value))) return yield guard.json(document);
	// Each part is printed as a document of its own, so that it is indented as in the whole, and then unwrapped.
	const fieldText = (key: string, value: unknown) => guard.json({[key]: value}).slice('{'.length, -'\n}\n'.length);
	const closing = '\n  ]';
	for (const [index, [key, value]] of fields.entries()) {
		yield index === 0 ? '{' : ',';
		if (!isList(value)) {
			yield fieldText(key, value);
			continue;
		}
		const opening = `\n  ${JSON.stringify(key)}: [`;
		let isEmpty = true;
		for (const batch of inBatches(value)) {
			yield (isEmpty ? opening : ',') + fieldText(key, batch).slice(opening.length, -closing.length);
			isEmpty = false;
		}
		yield isEmpty ? `${opening}]` : closing;
	}
	yield '\n}\n';
}
