import {readFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {openLogFile} from '../../source/log/input/log-file.ts';
import {maskedCopy} from '../../source/secrets/share/masked-copy.ts';
import {tftrace} from '../helpers/cli.ts';
import {fixtureText, tempFile} from '../helpers/logs.ts';

const withoutSalt = (copy: string) => copy.replace(/WITHHELD-\w+/g, '#');

test('a second thread gives a large log the same copy, with a value known only at its end', async () => {
	const secret = 'correct-horse-battery';
	const run = fixtureText('share/values-1.15.5');
	const clock = '2025-03-04T05:06:07.123Z';
	const path = tempFile(
		`${run}${clock} [ERROR] vertex "a_b.c" error: refused ${secret}\n` +
			run.repeat(Math.ceil(2 ** 23 / run.length)) +
			`${clock} [DEBUG] provider.terraform-provider-acme_v1.0.0: password=${secret}\n`,
	);
	const {stdout, status} = tftrace('redact', path);
	expect(status).toBe(0);
	expect(stdout).toContain('error: refused REDACTED-');
	expect(stdout.split('\n').length).toBe(readFileSync(path, 'utf8').split('\n').length);
	const {pieces} = await maskedCopy(openLogFile(path));
	expect(withoutSalt(stdout) === withoutSalt(Buffer.concat([...pieces]).toString())).toBe(true);
});
