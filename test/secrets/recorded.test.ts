import {readFileSync} from 'node:fs';
import {describe, expect, test} from 'vitest';
import {text} from '../helpers/cli.ts';
import {fixturePath, fixtureText} from '../helpers/logs.ts';
import {leaksIn} from './readings.ts';

const secrets = readFileSync(new URL('../fixtures/mask/secrets.txt', import.meta.url), 'utf8')
	.trim()
	.split('\n');

const outputs = [
	'redact',
	'redact --keep-bodies',
	'summary --format markdown',
	'summary',
	'summary --json',
	'calls --all',
	'calls --json',
	'log',
	'log --json',
];

describe.each(['mask/saas', 'mask/saas-json'])('the recorded run %s', name => {
	test('holds the secrets that its providers log', () => {
		expect(leaksIn(fixtureText(name), secrets)).toHaveLength(16);
	});

	test.each(outputs)('leaks none in %s', line => {
		const [command = '', ...flags] = line.split(' ');
		expect(leaksIn(text(command, fixturePath(name), ...flags), secrets)).toEqual([]);
	});

	test('still shows what went wrong, and where', () => {
		const log = text('log', fixturePath(name));
		expect(log).toContain('password REDACTED is too common');
		expect(log).toContain('production-eu-west/smtp');
	});
});
