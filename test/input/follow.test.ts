import {appendFileSync, renameSync, rmSync, writeFileSync} from 'node:fs';
import {PassThrough} from 'node:stream';
import {afterEach, beforeEach, expect, onTestFinished, test, vi} from 'vitest';
import {defaultPace, Follower} from '../../source/follow.ts';
import {type LogFile, openLogFile} from '../../source/log/input/log-file.ts';
import {Spool} from '../../source/log/input/spool.ts';
import {verdictOf} from '../../source/query/verdict/verdict.ts';
import {fixtureText, openText, tempFile} from '../helpers/logs.ts';
import {modelOf} from '../parse/model.ts';

const log = fixtureText('stack-1.5.7');
const other = fixtureText('stack-0.11.14');
const lineAfter = (at: number) => log.indexOf('\n', at) + 1;
const midApply = lineAfter(log.indexOf('Starting apply for'));
const later = lineAfter(midApply);
const pace = {...defaultPace, slice: Number.POSITIVE_INFINITY};
const aMoment = pace.poll + pace.recordEnd + 1;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = (milliseconds: number) => vi.advanceTimersByTimeAsync(milliseconds);
const modelOfText = async (text: string) => modelOf(await openText(text));
const outcomesOf = ({reading: {trace}}: Follower) => trace.store.runs.map(run => verdictOf(trace, run).outcome);

function follow(file: LogFile, ownPace = pace): Follower {
	const follower = new Follower(file, ownPace);
	onTestFinished(() => follower.stop());
	return follower;
}

function followText(text: string, ownPace = pace): [Follower, path: string] {
	const path = tempFile(text);
	return [follow(openLogFile(path), ownPace), path];
}

function followPipe(): [Follower, PassThrough, Spool] {
	const pipe = new PassThrough();
	const spool = new Spool(pipe, {name: 'Standard input', isPipe: true});
	return [follow({name: 'stdin', fd: spool.fd, spool}), pipe, spool];
}

test('a growing file reads as running, and ends as the whole file reads', async () => {
	const [follower, path] = followText(log.slice(0, midApply));
	const {reading} = follower;
	expect(outcomesOf(follower)).toEqual(['unfinished']);
	appendFileSync(path, log.slice(midApply, later));
	await pass(aMoment);
	expect(outcomesOf(follower)).toEqual(['running']);
	appendFileSync(path, log.slice(later));
	await pass(aMoment);
	expect(modelOf(reading.trace)).toBe(await modelOfText(log));
	expect(follower.reading).toBe(reading);
});

test('a file that goes quiet is no longer live, until it grows again', async () => {
	const [follower, path] = followText(log.slice(0, midApply));
	appendFileSync(path, log.slice(midApply, later));
	await pass(pace.live - 1);
	expect(outcomesOf(follower)).toEqual(['running']);
	await pass(aMoment);
	expect(outcomesOf(follower)).toEqual(['unfinished']);
	appendFileSync(path, log.slice(later, lineAfter(later)));
	await pass(aMoment);
	expect(outcomesOf(follower)).toEqual(['running']);
});

test.each([
	['soon', aMoment, 0],
	['after it was taken as it stood', aMoment + pace.lineEnd, 1],
])('a half-written line that is finished %s', async (_, wait, extraLines) => {
	const [follower, path] = followText(log.slice(0, midApply));
	const lines = follower.reading.trace.text.lineCount;
	appendFileSync(path, log.slice(midApply, midApply + 40));
	await pass(wait);
	expect(follower.reading.trace.text.lineCount).toBe(lines + extraLines);
	appendFileSync(path, log.slice(midApply + 40));
	await pass(aMoment);
	expect(modelOf(follower.reading.trace)).toBe(await modelOfText(log));
});

test('a file that is emptied waits for its new content', async () => {
	const [follower, path] = followText(log);
	writeFileSync(path, '');
	await pass(aMoment);
	expect([outcomesOf(follower), follower.error]).toEqual([[], undefined]);
	appendFileSync(path, other);
	await pass(aMoment);
	expect(modelOf(follower.reading.trace)).toBe(await modelOfText(other));
});

test('a file that is rewritten longer between two looks is read again', async () => {
	const [follower, path] = followText(log.slice(0, 5000));
	writeFileSync(path, other);
	await pass(aMoment);
	expect(modelOf(follower.reading.trace)).toBe(await modelOfText(other));
});

test('a deleted file stays readable until another takes its place', async () => {
	const [follower, path] = followText(log);
	rmSync(path);
	await pass(aMoment);
	expect(follower.reading.trace.text.line(1)).toContain('Terraform version: 1.5.7');
	renameSync(tempFile(other), path);
	await pass(aMoment);
	expect(modelOf(follower.reading.trace)).toBe(await modelOfText(other));
});

test('a long file is read in slices', async () => {
	const [follower] = followText(log, {...pace, slice: 0});
	expect(follower.isLoading).toBe(true);
	expect(follower.reading.progress).toBeLessThan(1);
	await pass(aMoment);
	expect([follower.isLoading, outcomesOf(follower)]).toEqual([false, ['completed']]);
});

test('a file that is no log gives an error', () => {
	expect(followText('hello\n')[0].error?.message).toContain('has no log record');
});

test('a pipe is live for as long as it is open, however quiet', async () => {
	const [follower, pipe, spool] = followPipe();
	pipe.write(log.slice(0, midApply));
	await pass(pace.live * 2);
	expect(outcomesOf(follower)).toEqual(['running']);
	pipe.end();
	await spool.finished;
	await pass(aMoment);
	expect(outcomesOf(follower)).toEqual(['unfinished']);
});

test('a pipe that stalls inside a dump or a line loses nothing', async () => {
	const [follower, pipe, spool] = followPipe();
	for (let at = 0; at < log.length; at += 997) {
		pipe.write(log.slice(at, at + 997));
		await pass(aMoment);
	}
	pipe.end();
	await spool.finished;
	await pass(aMoment);
	expect(modelOf(follower.reading.trace)).toBe(await modelOfText(log));
});
