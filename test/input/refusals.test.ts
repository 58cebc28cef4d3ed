import {dirname, join} from 'node:path';
import {gzipSync} from 'node:zlib';
import {expect, test} from 'vitest';
import {InputError} from '../../source/log/input-error.ts';
import {fixtureText, openPath, tempFile} from '../helpers/logs.ts';
import {eachLine} from '../parse/write-log.ts';

const log = fixtureText('for-each-unknown-1.3.9');
const jsonLog = fixtureText('prevent-destroy-1.15.5-json');
const record = 'TF_LOG=trace terraform plan';
const terragruntLine = (msg: string) =>
	`{"time":"2025-03-04UTC05:06:07Z", "level":"error", "msg":${JSON.stringify(msg)}}\n`;
const uiLine =
	'{"@level":"info","@message":"Terraform 1.5.7","@module":"terraform.ui","@timestamp":"2025-03-04T05:06:07.123456Z"}\n';

async function expectRefusal(path: string, cause: string, remedy: string): Promise<void> {
	const error = await openPath(path).catch(thrown => thrown);
	expect(error).toBeInstanceOf(InputError);
	expect(error.message).not.toMatch(/\n|\. [A-Z]/);
	const [said, ...advice] = error.message.split('; ');
	expect(said).toContain(cause);
	expect(advice.join('; ')).toContain(remedy);
}

test('a missing file', () =>
	expectRefusal(join(dirname(tempFile('')), 'none.log'), 'none.log: no such file', 'check the path'));
test('a missing gzip file', () =>
	expectRefusal(join(dirname(tempFile('')), 'none.gz'), 'no such file', 'check the path'));
test('a directory', () => expectRefusal(dirname(tempFile('')), 'is a directory', 'name the log file'));

test.each<[string, string | Uint8Array, string, string]>([
	['empty.log', '', 'is empty', record],
	['blank.log', '\uFEFF\r\n\r\n', 'is empty', record],
	['empty.log.gz', gzipSync(''), 'is empty', record],
	['binary', Uint8Array.from({length: 2 ** 21}, (_, index) => (index * 37) % 251), 'is binary data', record],
	['main.tf', 'resource "a" "b" {}\n', 'has no Terraform or OpenTofu log record', record],
	[
		'terraform.tfstate',
		JSON.stringify({version: 4, terraform_version: '1.5.7', serial: 1, lineage: 'x'}, null, 2),
		'is a state file',
		record,
	],
	['tfplan', 'PK\x03\x04\x14\0\x08\0tfplan\0', 'is a saved plan', record],
	['plan.json', '{"format_version":"1.2","planned_values":{}}', 'is a plan or a state in JSON', record],
	['ui.jsonl', uiLine.repeat(3), 'is the output of -json', record],
	['console.txt', 'Terraform will perform the following actions:\n\nPlan: 1 to add\n', 'is console output', record],
	[
		'terragrunt.jsonl',
		terragruntLine('TF_LOG: Terraform version: 1.5.7'),
		"is Terragrunt's JSON format",
		'without --log-format json',
	],
	[
		'terragrunt-replay.jsonl',
		terragruntLine(`error occurred:\n\n${log}`),
		"is Terragrunt's JSON format",
		'without --log-format json',
	],
	['docker.json', eachLine(log, line => JSON.stringify({log: `${line}\n`})), 'inside JSON or CSV strings', 'jq -r'],
	[
		'export.csv',
		eachLine(log, line => `1741064767,"${line.replaceAll('"', '""')}"`),
		'inside JSON or CSV strings',
		'plain text',
	],
	['pretty.json', eachLine(jsonLog, line => JSON.stringify(JSON.parse(line), null, 2)), 'was reformatted', 'jq -c'],
	['array.json', `[${jsonLog.trimEnd().replaceAll('\n', ',')}]`, 'was reformatted', 'jq -c'],
	['logs.zip', 'PK\x03\x04\x14\0\x08\0job.txt', 'is a zip archive', 'unzip'],
	['packed.log', gzipSync(log), 'is gzip data', 'ends in .gz'],
	['plain.log.gz', log, 'incorrect header check', 'drop .gz'],
	['cut.log.gz', gzipSync(log).subarray(0, 2000), 'unexpected end of file', 'zcat'],
	['unmarked.log', Buffer.from(log, 'utf16le'), 'looks like UTF-16', 'iconv'],
	['cr.log', log.replaceAll('\n', '\r'), 'carriage returns alone', 'tr '],
	['cr.jsonl', jsonLog.replaceAll('\n', '\r'), 'carriage returns alone', 'tr '],
	['echoed.log', log.replaceAll('\n', ' '), 'has lost its line breaks', 'raw file'],
	['breaks.html', `<html><body>${log.replaceAll('\n', '<br>')}</body></html>`, 'has lost its line breaks', 'raw file'],
])('%s', (name, content, cause, remedy) => expectRefusal(tempFile(content, name), cause, remedy));
