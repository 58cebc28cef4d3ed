import {anyEnvelope} from '../log/envelope/envelope.ts';
import {recordCommand} from '../record/hint.ts';
import type {Run} from '../store/facts/run.ts';

const record = `record a log with: ${recordCommand()}`;

const toLines = `jq -c 'if type == "array" then .[] else . end'`;
const reformatted = `is a JSON log that was reformatted; put it back to one record a line with: ${toLines}`;

const archive = (kind: string, command: string) => `is ${kind}; pipe the log in with: ${command} | tftrace`;
const tarHeader = /^.{257}ustar(?:\x0000| {2}\0)/s;

const onlyCarriageReturns = /^(?:[^\r\n]*\r){2}[^\n]*\n?$/;
const withCarriageReturns = String.raw`ends its lines with carriage returns alone; pipe it through: tr '\r' '\n'`;

const kinds: [test: RegExp, verdict: string][] = [
	[/^\s*$/, `is empty; ${record}`],
	[/^PK\x03\x04.{0,40}(?:tfplan|tfstate)|^tfplan/s, `is a saved plan, not a log; ${record}`],
	[/^PK\x03\x04/, archive('a zip archive', 'unzip -p FILE')],
	[/^\x1F\x8B/, archive('gzip data under a name that does not end in .gz', 'zcat FILE')],
	[/^\xFD7zXZ/, archive('xz data', 'xzcat FILE')],
	[/^BZh\d/, archive('bzip2 data', 'bzcat FILE')],
	[/^\x28\xB5\x2F\xFD/, archive('zstd data', 'zstdcat FILE')],
	[/^7z\xBC\xAF/, archive('a 7z archive', '7z e -so FILE')],
	[/^Rar!\x1A/, archive('a RAR archive', 'unrar p -inul FILE')],
	[tarHeader, archive('a tar archive', 'tar -xOf FILE')],
	[
		/^(?:[\t-~]\0{1,3}){16}|^(?:\0{1,3}[\t-~]){16}/,
		'looks like UTF-16 or UTF-32 with no byte-order mark that tftrace knows; convert it to UTF-8 with iconv.',
	],
	[/^(?=.*[\0-\x06])(?:[^\0-\x08\x0E-\x1A]*[\0-\x08\x0E-\x1A]){8}/s, `is binary data, not a log; ${record}`],
	[/"(?:planned_values|resource_changes)":|^\W*"format_version"/, `is a plan or a state in JSON, not a log; ${record}`],
	[/^(?=.*"(?:lineage|serial)":)\W*"version": ?\d/s, `is a state file, not a log; ${record}`],
	[onlyCarriageReturns, withCarriageReturns],
	[/^\s*(?:\[\s*)?\{\s+"@(?:level|caller)"|^\[\{"@/, reformatted],
	[
		/"\d{4}[-/]\d\d[-/]\d\d[T ][\d:.Z+-]{8,20} \[[A-Z]{4,5}\] |"\{[\\"]"@level/,
		'holds its log inside JSON or CSV strings; export it as plain text, or take the text out with jq -r.',
	],
];

const shellWord = (text: string) =>
	/^[\w./:@%+-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;

/** A zip or tar archive may hold a log as it is, but among other files and with their headers run into its lines. */
export function isArchive(head: Buffer): boolean {
	const text = head.toString('latin1');
	return text.startsWith('PK\x03\x04') || tarHeader.test(text);
}

/** Other programs print "Error:" and "[INFO]" too, but not with Terraform's timestamps or in its words. */
export function isTerraformRun(run: Run): boolean {
	if (run.console.isRecognised || run.plugins.size > 0) return true;
	if (run.records === 0) return run.version !== undefined && run.hasClock;
	const facts = [run.builds, run.walks, run.args, run.errors.filter(({node}) => node)];
	return run.version !== undefined || (run.hasClock ? Number.isFinite(run.level) : facts.some(list => list.length > 0));
}

/** What a file that is no log is, and what to do about it. It completes a sentence that starts with the file's name. */
export function describeNonLog(head: Buffer, path: string): string {
	const text = head.toString('latin1').replace(/^\xEF\xBB\xBF/, '');
	return (
		kinds.find(([test]) => test.test(text))?.[1].replace('FILE', () => shellWord(path)) ??
		describeLostLineEnds(head, 0) ??
		`has no log record or console output of Terraform or OpenTofu; ${record}`
	);
}

/** A log that has lost its line ends would read as one long record. `records` is how many the file gave. */
export function describeLostLineEnds(head: Buffer, records: number): string | undefined {
	if (records > 2) return undefined;
	const text = head.toString('latin1');
	if (onlyCarriageReturns.test(text.trim())) return withCarriageReturns;
	const joined = text.split('\n').find(line => line.split(anyEnvelope, 5).length === 5);
	if (joined === undefined) return undefined;
	if (joined.startsWith('[{')) return reformatted;
	if (joined.trimEnd().includes('\r')) return withCarriageReturns;
	return 'has lost its line breaks, so that its records run together; copy it again from the raw file.';
}
