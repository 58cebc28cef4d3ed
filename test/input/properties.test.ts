import {appendFileSync, closeSync} from 'node:fs';
import fc from 'fast-check';
import {expect, test, vi} from 'vitest';
import {openLogFile} from '../../source/log/input/log-file.ts';
import {Reading, readWhole} from '../../source/open.ts';
import {verdictOf} from '../../source/query/verdict/verdict.ts';
import type {Trace} from '../../source/store/trace.ts';
import {fixtureText, openText, tempFile} from '../helpers/logs.ts';
import {modelOf} from '../parse/model.ts';
import {eachLine} from '../parse/write-log.ts';
import {askEverything, isOwnError} from './answers.ts';
import {anyDamage, anyPlace, damaged} from './damage.ts';

const names = [
	'modules-fail-0.11.14-merged',
	'missing-file-0.13.7-merged',
	'cycle-locals-0.13.7',
	'variable-validation-1.9.8-merged',
	'prevent-destroy-1.15.5-json',
	'stack-debug-1.5.7',
	'http-calls',
	'terragrunt',
];
const logs: [string, string][] = [
	...names.map((name): [string, string] => [name, fixtureText(name)]),
	['a prefixed log', eachLine(fixtureText('for-each-unknown-1.3.9'), line => `é-1  | ${line}\r`)],
];

vi.spyOn(console, 'error').mockImplementation(() => {});

/** The facts, and each line's mark and text. */
function everythingIn(trace: Trace) {
	const {store, text} = trace;
	const lines = Array.from(
		{length: text.lineCount},
		(_, index) => `${store.marks.get(index + 1)} ${text.entry(index + 1).content}`,
	);
	const facts = store.allRuns.map(({diagnostics, crashes, end, unit, isSpareCopy}) => ({
		diagnostics,
		crashes,
		end,
		unit,
		isSpareCopy,
	}));
	return {model: modelOf(trace), facts, lines: lines.join('\n')};
}

/** A log that is refused is no failure. */
async function withLog(content: string | Uint8Array, check: (trace: Trace) => Promise<void> | void): Promise<void> {
	const file = openLogFile(tempFile(content));
	try {
		await check(await readWhole(file));
	} catch (error) {
		if (!isOwnError(error)) throw error;
	} finally {
		closeSync(file.fd);
	}
}

test.each(logs)('%s gives the same store in any chunks', async (_, text) => {
	const bytes = Buffer.from(text);
	const expected = everythingIn(await openText(text));
	const blockSizes = fc.constantFrom(1, 64, 1000, 4096, 2 ** 20);
	await fc.assert(
		fc.asyncProperty(fc.array(anyPlace, {minLength: 20, maxLength: 60}), blockSizes, async (places, blockBytes) => {
			const path = tempFile('');
			const reading = new Reading(openLogFile(path), blockBytes);
			let written = 0;
			for (const end of [...places.map(place => place % bytes.length).sort((a, b) => a - b), bytes.length]) {
				appendFileSync(path, bytes.subarray(written, end));
				written = end;
				reading.advance();
				// What is asked of a half-read log must not stick.
				if (end % 8 === 0) modelOf(reading.trace);
			}
			expect(everythingIn(await readWhole(reading.file, reading))).toEqual(expected);
		}),
		{seed: 1, numRuns: 5, endOnFailure: true},
	);
});

// Bare lines take shorter ways through the pass than prefixed ones.
test.each([...names, 'stack-0.12.31', 'stack-tofu-1.11.5'])(
	'%s gives the same store and marks behind a prefix',
	async name => {
		const text = fixtureText(name);
		const [bare, prefixed] = [await openText(text), await openText(eachLine(text, line => `構築-1 | ${line}`))];
		expect(everythingIn(prefixed)).toEqual(everythingIn(bare));
		expect(prefixed.store.allRuns.map(run => run.records)).toEqual(bare.store.allRuns.map(run => run.records));
	},
);

test.each(logs)('every command answers on %s, cut at any byte', async (_, text) => {
	const bytes = Buffer.from(text);
	await fc.assert(
		fc.asyncProperty(anyPlace, place =>
			withLog(bytes.subarray(0, place % bytes.length), trace => askEverything(trace, place)),
		),
		{seed: 2, numRuns: 6, endOnFailure: true},
	);
});

test.each(logs)('every command answers on %s, with lines dropped, repeated and garbled', async (_, text) => {
	await fc.assert(
		fc.asyncProperty(anyDamage, anyPlace, (damage, pick) =>
			withLog(damaged(text, damage), trace => askEverything(trace, pick)),
		),
		{seed: 3, numRuns: 6, endOnFailure: true},
	);
});

test.each(['stack-0.11.14', 'stack-0.12.31', 'stack-1.5.7', 'stack-tofu-1.11.5', 'pair-a'])(
	'%s, cut before its last visit ends, never reads as completed',
	async name => {
		const text = fixtureText(name);
		const visitEnds = [...text.matchAll(/^.*(?:vertex "(?!root").*visit complete|Exiting eval tree)/gm)];
		const lastVisitEnd = Math.max(...visitEnds.map(({index}) => index));
		await fc.assert(
			fc.asyncProperty(anyPlace, place =>
				withLog(text.slice(0, place % lastVisitEnd), trace => {
					expect(trace.store.runs.map(run => verdictOf(trace, run).outcome)).toEqual(['unfinished']);
				}),
			),
			{seed: 4, numRuns: 60, endOnFailure: true},
		);
	},
);
