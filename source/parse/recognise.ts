import {anyEnvelope} from '../log/envelope.ts';
import {recordCommand} from '../record/hint.ts';
import type {Run} from '../store/facts/run.ts';

const record = `record a log with: ${recordCommand()}`;

const reformatted =
	'is a JSON log that was reformatted; put it back to one record a line with: jq -c \'if type == "array" then .[] else . end\'';

const kinds: [test: RegExp, verdict: string][] = [
	[/^\s*$/, `is empty; ${record}`],
	[/^PK\x03\x04.*(?:tfplan|tfstate)|^tfplan/s, `is a saved plan, not a log; ${record}`],
	[/^PK\x03\x04/, 'is a zip archive; unzip it and open the log inside.'],
	[/^\x1F\x8B/, 'is gzip data; give it a name that ends in .gz, or pipe it through zcat.'],
	[
		/^(?:\xFD7zXZ|BZh\d|\x28\xB5\x2F\xFD)/,
		'is compressed, and not with gzip; unpack it, or pipe it through xzcat, bzcat or zstdcat.',
	],
	[
		/^(?:[\t-~]\0{1,3}){16}|^(?:\0{1,3}[\t-~]){16}/,
		'looks like UTF-16 or UTF-32 with no byte-order mark that tftrace knows; convert it to UTF-8 with iconv.',
	],
	[/^(?=.*[\0-\x06])(?:[^\0-\x08\x0E-\x1A]*[\0-\x08\x0E-\x1A]){8}/s, `is binary data, not a log; ${record}`],
	[/"(?:planned_values|resource_changes)":|^\W*"format_version"/, `is a plan or a state in JSON, not a log; ${record}`],
	[/^(?=.*"(?:lineage|serial)":)\W*"version": ?\d/s, `is a state file, not a log; ${record}`],
	[
		/^\W*"time": ?"[^"]*", ?"level":/m,
		"is Terragrunt's JSON format; run it again without --log-format json, and with --log-level trace.",
	],
	[/^\s*(?:\[\s*)?\{\s+"@(?:level|caller)"|^\[\{"@/, reformatted],
	[
		/"\d{4}[-/]\d\d[-/]\d\d[T ][\d:.Z+-]{8,20} \[[A-Z]{4,5}\] |"\{[\\"]"@level/,
		'holds its log inside JSON or CSV strings; export it as plain text, or take the text out with jq -r.',
	],
];

/** Other programs print "Error:" and "[INFO]" too, but not with Terraform's timestamps or in its words. */
export function isTerraformRun(run: Run): boolean {
	if (run.console.isRecognised || run.plugins.size > 0) return true;
	if (run.records === 0) return false;
	const facts = [run.builds, run.walks, run.args, run.errors.filter(({node}) => node)];
	return run.version !== undefined || (run.hasClock ? Number.isFinite(run.level) : facts.some(list => list.length > 0));
}

/** What a file that is no log is, and what to do about it. It completes a sentence that starts with the file's name. */
export function describeNonLog(head: Buffer): string {
	const text = head.toString('latin1').replace(/^\xEF\xBB\xBF/, '');
	return (
		kinds.find(([test]) => test.test(text))?.[1] ??
		describeLostLineEnds(head, 0) ??
		`has no log record or console output of Terraform or OpenTofu; ${record}`
	);
}

/** A log that has lost its line ends would read as one long record. `records` is how many the whole file gave. */
export function describeLostLineEnds(head: Buffer, records: number): string | undefined {
	if (records > 2) return undefined;
	const lines = head.toString('latin1').split('\n');
	const joined = lines.find(line => line.split(anyEnvelope, 5).length === 5);
	if (joined === undefined) return undefined;
	if (joined.startsWith('[{')) return reformatted;
	return joined.trimEnd().includes('\r')
		? String.raw`ends its lines with carriage returns alone; pipe it through: tr '\r' '\n'`
		: 'has lost its line breaks, so that its records run together; copy it again from the raw file.';
}
