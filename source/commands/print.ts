import {once} from 'node:events';
import {reasonOf} from '../log/input-error.ts';
import {type Answer, formatsOf} from '../present/answer.ts';
import type {Guard} from '../present/guard.ts';
import {lookOf, paint} from '../terminal/paint.ts';
import {UsageError} from './command.ts';

export function render(answer: Answer, format: string, guard: Guard): string {
	if (format === 'text' && process.stdout.isTTY) {
		const look = lookOf(process.env);
		if (process.env.TERM !== 'dumb')
			return guard.rows(answer.rows()).reduce((text, {spans}) => `${text}${paint(spans, look)}\n`, '');
	}
	const formats = formatsOf(answer, guard);
	if (!Object.hasOwn(formats, format))
		throw new UsageError(`This answer has no format "${format}"; it has: ${Object.keys(formats).join(', ')}.`);
	return formats[format]!();
}

/** A reader that has seen enough, such as `head`, is no error. */
function onOutputError(error: NodeJS.ErrnoException): never {
	if (error.code === 'EPIPE') process.exit(0);
	console.error(`tftrace: Cannot write the output: ${reasonOf(error)}; what was written is incomplete.`);
	process.exit(2);
}

export async function print(pieces: Iterable<string>): Promise<void> {
	process.stdout.on('error', onOutputError);
	for (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
}
