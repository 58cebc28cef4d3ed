import {statSync} from 'node:fs';
import {duration, megabytes, times} from '../figures.ts';
import {
	asJson,
	asUtf16,
	coloured,
	gzipped,
	httpHeavy,
	prefixed,
	underTerragrunt,
	unindented,
	withCrlf,
	withKeys,
	withWideNames,
} from '../logs/derived.ts';
import {denseGraph, type Log, manyInstances, terraformPlan, tofuPlan} from '../logs/real.ts';
import type {Findings} from '../report.ts';
import {costOf, lnavCount, tftrace} from '../time-process.ts';

const mostPerByte = 3;

const file = (name: string, path: string, bytes = statSync(path).size) => ({
	name,
	bytes,
	command: tftrace('summary', path),
	rival: lnavCount(path),
});
const piped = ({path, bytes}: Log) => ({
	name: 'a pipe',
	bytes,
	rival: undefined,
	// Bash becomes tftrace, so that it is tftrace's memory that is read.
	command: {words: ['bash', '-c', 'exec "$@" < <(cat "$0")', path, ...tftrace('summary', '-').words]},
});

/** The cost per byte of `summary` on each shape of log, against a plain log from the same program. */
export async function shapes(): Promise<Findings> {
	const [terraform, tofu] = [await terraformPlan(), await tofuPlan()];
	const families = [
		[
			file('plain Terraform plan', terraform.path),
			file('JSON', await asJson(terraform)),
			file('gzip, by unpacked size', await gzipped(terraform), terraform.bytes),
			file('prefixed', await prefixed(terraform)),
			file('under Terragrunt', await underTerragrunt(terraform)),
			file('`for_each` keys in every name', await withKeys(terraform)),
			file('names outside ASCII', await withWideNames(terraform)),
			file('coloured', await coloured(terraform)),
			{...file('UTF-16', await asUtf16(terraform)), rival: undefined},
			piped(terraform),
			file('HTTP-heavy provider output', (await httpHeavy()).path),
			file('one resource with 10,000 instances', (await manyInstances()).path),
		],
		[
			file('plain OpenTofu plan', tofu.path),
			file('unindented', await unindented(tofu)),
			file('CRLF', await withCrlf(tofu)),
			file('dense graph', (await denseGraph()).path),
		],
	];
	const rows: string[][] = [];
	for (const family of families) {
		let plainPerByte: number | undefined;
		for (const {name, bytes, command, rival} of family) {
			const {time, memory} = await costOf(command, {fewestRuns: 2, budget: 1500});
			plainPerByte ??= time / bytes;
			const ratio = time / bytes / plainPerByte;
			const theirs = rival && (await costOf(rival, {fewestRuns: 1, budget: 1500}));
			rows.push([
				name,
				megabytes(bytes),
				duration(time),
				megabytes(bytes / (time / 1000)),
				times(ratio),
				ratio <= mostPerByte ? 'yes' : '**no**',
				megabytes(memory),
				theirs ? `${times(theirs.time / time)}: ${duration(theirs.time)}` : '',
			]);
		}
	}
	const header = [
		'Shape',
		'Size',
		'`summary`',
		'Per second',
		'Cost per byte',
		`Within ${mostPerByte}x`,
		'Peak memory',
		'Against lnav',
	];
	return {
		tables: [
			{
				title: 'Shapes',
				note: 'Each is compared with the plain log above it. Last: how many times as long lnav takes, and its time.',
				header,
				rows,
			},
		],
	};
}
