import {dirname, join} from 'node:path';
import {gzipSync} from 'node:zlib';
import {expect, test} from 'vitest';
import {InputError} from '../../source/log/input-error.ts';
import {fixtureText, openPath, tempFile} from '../helpers/logs.ts';
import {eachLine} from '../parse/write-log.ts';

const log = fixtureText('for-each-unknown-1.3.9');
const jsonLog = fixtureText('prevent-destroy-1.15.5-json');
const notOurs = 'has no log record or console output';
const record = 'tftrace record';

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
	['main.tf', 'resource "a" "b" {}\n', notOurs, record],
	['node.log', "Error: Cannot find module 'x'\n    at main (a.js:1:1)\n", notOurs, record],
	['maven.log', '[INFO] Scanning for projects...\n[ERROR] Failed to execute goal\n', notOurs, record],
	['java.log', '10:00:00.123 ERROR [main] Pool - connection refused\n', notOurs, record],
	['slog.jsonl', '{"time":"2025-03-04T05:06:07Z","level":"ERROR","msg":"no route"}\n', notOurs, record],
	[
		'terraform.tfstate',
		JSON.stringify({version: 4, terraform_version: '1.5.7', serial: 1, lineage: 'x'}, null, 2),
		'is a state file',
		record,
	],
	['tfplan', 'PK\x03\x04\x14\0\x08\0tfplan\0', 'is a saved plan', record],
	['plan.json', '{"format_version":"1.2","planned_values":{}}', 'is a plan or a state in JSON', record],
	['docker.json', eachLine(log, line => JSON.stringify({log: `${line}\n`})), 'inside JSON or CSV strings', 'jq -r'],
	[
		'export.csv',
		eachLine(log, line => `1741064767,"${line.replaceAll('"', '""')}"`),
		'inside JSON or CSV strings',
		'plain text',
	],
	['pretty.json', eachLine(jsonLog, line => JSON.stringify(JSON.parse(line), null, 2)), 'was reformatted', 'jq -c'],
	['array.json', `[${jsonLog.trimEnd().replaceAll('\n', ',')}]`, 'was reformatted', 'jq -c'],
	['logs.zip', 'PK\x03\x04\x14\0\x08\0job.txt', 'is a zip archive', 'logs.zip | tftrace'],
	['stored.zip', `PK\x03\x04\x14\0\0\0job.txt\n${log}`, 'is a zip archive', 'unzip -p'],
	['my logs.tgz.gz', gzipSync(`${'job.txt'.padEnd(257, '\0')}ustar  \0\n${log}`), 'is a tar archive', "tar -xOf '"],
	['log.xz', Buffer.from('\xFD7zXZ\0', 'latin1'), 'is xz data', 'xzcat'],
	['packed.log', gzipSync(log), 'does not end in .gz', 'zcat'],
	['plain.log.gz', log, 'incorrect header check', 'drop .gz'],
	['cut.log.gz', gzipSync(log).subarray(0, 2000), 'unexpected end of file', 'zcat'],
	['unmarked.log', Buffer.from(log, 'utf16le'), 'looks like UTF-16', 'iconv'],
	['cr.log', log.replaceAll('\n', '\r'), 'carriage returns alone', 'tr '],
	['cr.txt', fixtureText('intake/session').replaceAll('\n', '\r'), 'carriage returns alone', 'tr '],
	['cr.jsonl', jsonLog.replaceAll('\n', '\r'), 'carriage returns alone', 'tr '],
	['echoed.log', log.replaceAll('\n', ' '), 'has lost its line breaks', 'raw file'],
	['breaks.html', `<html><body>${log.replaceAll('\n', '<br>')}</body></html>`, 'has lost its line breaks', 'raw file'],
])('%s', (name, content, cause, remedy) => expectRefusal(tempFile(content, name), cause, remedy));
