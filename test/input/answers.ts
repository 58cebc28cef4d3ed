import assert from 'node:assert';
import {type Flags, NotFound, UsageError} from '../../source/commands/command.ts';
import {commands} from '../../source/commands/index.ts';
import {InputError} from '../../source/log/input-error.ts';
import {formatsOf} from '../../source/present/answer.ts';
import {Guard} from '../../source/present/guard.ts';
import type {Trace} from '../../source/store/trace.ts';

/** What a command prints, as text and as JSON. */
export async function answerOf(trace: Trace, name: string, operands: string[] = [], flags: Flags = {}) {
	const guard = new Guard(false);
	const command = commands.get(name);
	assert(command, `There is no command ${name}.`);
	const outcome = await command.run({operands, flags, guard, read: async () => trace, open: () => trace.file});
	if ('pieces' in outcome) return {text: [...outcome.pieces].join(''), json: 'null'};
	const {text, json} = formatsOf(outcome.answer, guard);
	assert(text && json, `${name} lacks a format.`);
	return {text: text(), json: json()};
}

export function firstOf<Item>(items: readonly Item[]): Item {
	const [first] = items;
	assert(first !== undefined, 'The list is empty.');
	return first;
}

export function isOwnError(error: unknown): boolean {
	return error instanceof InputError || error instanceof UsageError || error instanceof NotFound;
}

/** Asks every command something about the log, and throws whatever would reach the user as a stack trace. */
export async function askEverything(trace: Trace, pick = 0): Promise<void> {
	const {nodes, runs} = trace.store;
	const nameAt = (index: number) => nodes.all[index % (nodes.all.length || 1)]?.name ?? 'root';
	const [one, other] = [nameAt(pick), nameAt(pick * 7 + 1)];
	const dumps = runs.flatMap(run => run.builds).flatMap(build => build.steps.flatMap(({dump}) => dump?.line ?? []));
	const at = {at: [String(dumps[pick % (dumps.length || 1)] ?? 1)]};
	const questions: Record<string, [operands: string[], flags: Flags][]> = {
		steps: [[[], {all: true}]],
		graph: [[[], at]],
		deps: [
			[[one], {}],
			[[other], {reverse: true, ...at}],
		],
		find: [[[one.slice(0, 12)], {}]],
		why: [[[one, other], {}]],
		history: [[[one], {}]],
		diff: [[[], at]],
		log: [[[], {json: true, level: 'debug'}]],
	};
	for (const [name, {operands}] of commands) {
		// It runs a program, and reads no log that it is given.
		if (name === 'record') continue;
		const plain: [string[], Flags][] = /^[A-Z]/.test(operands) ? [] : [[[], {}]];
		for (const [words, flags] of [...plain, ...(questions[name] ?? [])]) {
			try {
				JSON.parse((await answerOf(trace, name, words, flags)).json);
			} catch (error) {
				if (!isOwnError(error))
					throw new Error(`${name} ${words.join(' ').slice(0, 200)} ${JSON.stringify(flags)} failed`, {cause: error});
			}
		}
	}
}
