import {gzipSync} from 'node:zlib';
import {describe, expect, test} from 'vitest';
import {fixtureText, openPath, openText, tempFile} from '../helpers/logs.ts';
import {modelOf} from '../parse/model.ts';
import {eachLine, unindented} from '../parse/write-log.ts';
import {answerOf, firstOf} from './answers.ts';

type Form = {save: (text: string) => string | Uint8Array; linesBefore?: number; name?: string};

const crlf = (text: string) => text.replaceAll('\n', '\r\n');
const utf16 = (text: string) => Buffer.from(`\uFEFF${crlf(text)}`, 'utf16le');
const prefixed = (prefix: (index: number) => string): Form => ({
	save: text => eachLine(text, (line, index) => prefix(index) + line),
});
const second = (index: number) => `2025-03-04T05:06:${String(index % 60).padStart(2, '0')}`;
const escaped = (text: string) =>
	text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');

const forms: Record<string, Form> = {
	gzip: {save: text => gzipSync(text), name: 'trace.log.gz'},
	'gzip in two members': {
		save: text => Buffer.concat([gzipSync(text.slice(0, 999)), gzipSync(text.slice(999))]),
		name: 'TRACE.GZ',
	},
	'gzipped UTF-16': {save: text => gzipSync(utf16(text)), name: 'trace.log.gz'},
	CRLF: {save: crlf},
	'CR CR LF': {save: text => crlf(crlf(text))},
	'a byte-order mark': {save: text => `\uFEFF${text}`},
	'UTF-16LE': {save: utf16},
	'UTF-16BE': {save: text => utf16(text).swap16()},
	'no last newline': {save: text => text.trimEnd()},
	'no spaces at the ends of lines': {save: text => eachLine(text, line => line.trimEnd())},
	'spaces at the ends of lines': {save: text => eachLine(text, line => `${line}  `)},
	'colour codes': {save: text => eachLine(text, line => `\x1B[0K\x1B[1;31m${line}\x1B(B\x1B[m`)},
	'a title that is never ended': {save: text => `\x1B]0;title\n${text}\x07\n`, linesBefore: 1},
	'lost indentation': {save: unindented},
	'indentation as no-break spaces': {save: text => text.replace(/^ +/gm, spaces => '\u00A0'.repeat(spaces.length))},
	'a capture by script': {
		save: text => `Script started\n$ terraform apply\r\n\x1B[?2004l\r${crlf(text)}`,
		linesBefore: 2,
	},
	'an indented block': prefixed(() => '    '),
	'a Markdown fence': {save: text => `### Debug output\n\n\`\`\`\n${text}\`\`\`\n\nAny ideas?\n`, linesBefore: 3},
	'a Markdown quote': prefixed(() => '> '),
	'a table on a web page': {
		save: text => `trace.log\nRaw\n${eachLine(text, line => `| ${line.trim()} | |`)}`,
		linesBefore: 2,
	},
	'a saved web page': {
		save: text => `<!DOCTYPE html>\n<html><body><pre>${escaped(text)}</pre></body></html>\n`,
		linesBefore: 1,
	},
	'a saved web page with a row for each line': {
		save: text =>
			`<html>\n${eachLine(escaped(text), (line, index) => `<tr><td id="L${index}" class="code">${line}</td></tr>`)}`,
		linesBefore: 1,
	},
	'GitHub Actions': prefixed(index => `${second(index)}.1234567Z `),
	'gh run view': prefixed(index => `deploy\tStep ${index >> 8}\t${second(index)}.1234567Z `),
	GitLab: prefixed(index => `${second(index)}.123456Z 01${'EO'[index % 2]} `),
	Jenkins: prefixed(index => `[${second(index)}.123Z] `),
	'Jenkins, with the time alone': prefixed(index => `${second(index).slice(11)}  `),
	'Azure Pipelines': {
		save: text =>
			crlf(
				eachLine(
					`##[section]Starting: Plan\n==========\n${text}`,
					(line, index) => `${second(index)}.1234567Z ${line}`,
				),
			),
		linesBefore: 2,
	},
	Buildkite: prefixed(index => `\x1B_bk;t=${1_700_000_000_000 + index}\x07`),
	'docker compose': prefixed(() => 'terraform-1  | '),
	syslog: prefixed(index => `Mar  4 ${second(index).slice(11)} host-7 deploy[4242]: `),
	'line numbers': prefixed(index => `${String(index + 1).padStart(6)}\t`),
	'a prefix that no vendor uses': prefixed(index => `~{job ${index}/λ}~ `),
};

describe.each([
	'stack-0.11.14',
	'missing-file-0.13.7-merged',
	'for-each-unknown-1.3.9',
	'prevent-destroy-1.15.5-json',
	'terragrunt',
])('%s', log => {
	const text = fixtureText(log);

	test.each(Object.entries(forms))('reads the same with %s', async (_, {save, linesBefore = 0, name}) => {
		const [clean, trace] = [await openText(text), await openPath(tempFile(save(text), name))];
		expect(modelOf(trace, linesBefore)).toBe(modelOf(clean));
		const edges = async (each: typeof trace) => JSON.parse((await answerOf(each, 'graph')).json).edges;
		expect(await edges(trace)).toEqual(await edges(clean));
		const {line} = firstOf(clean.store.runs).end;
		expect(trace.text.entry(line + linesBefore).content).toBe(clean.text.entry(line).content);
	});
});

test.each([
	['in another order', (record: object) => JSON.stringify(Object.fromEntries(Object.entries(record).reverse()))],
	['with one added in front', (record: object) => JSON.stringify({host: 'ci', ...record})],
	['with spaces between them', (record: object) => JSON.stringify(record, null, 1).replaceAll('\n', '')],
])('a JSON log reads the same with its keys %s', async (_, write) => {
	const text = fixtureText('prevent-destroy-1.15.5-json');
	expect(modelOf(await openText(eachLine(text, line => write(JSON.parse(line)))))).toBe(modelOf(await openText(text)));
});

test('the prefix may change from one run to the next', async () => {
	const [first, second] = [fixtureText('stack-0.11.14'), fixtureText('for-each-unknown-1.3.9')];
	const wrapped = first + eachLine(second, line => `plan-1  | ${line}`) + eachLine(first, line => `apply-1  | ${line}`);
	expect(modelOf(await openText(wrapped))).toBe(modelOf(await openText(first + second + first)));
});
