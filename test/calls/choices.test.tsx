import {describe, expect, it} from 'vitest';
import {json, text, tftrace} from '../helpers/cli.ts';
import {key, openExplorer} from '../helpers/explorer.tsx';
import {fixturePath, openFixture} from '../helpers/logs.ts';

describe('the command', () => {
	const path = fixturePath('http-calls');

	it("keeps one resource's calls, and its provider lines in the log", () => {
		const node = 'aws_cloudwatch_log_stream.unanswered';
		const {http} = json('calls', path, '--node', node);
		expect(http).toMatchObject([{operation: 'CreateLogStream', inferredResource: node}]);
		expect(text('log', path, '--node', node)).toContain('CreateLogStream');
		expect(text('log', path, '--node', node)).not.toContain('CreateLogGroup');
	});

	it('gives bodies only when asked', () => {
		expect(json('calls', path).http[0]).not.toHaveProperty('responseBody');
		const {http} = json('calls', path, '--match', 'throttling', '--bodies');
		expect(http).toMatchObject(Array(3).fill({responseBody: expect.stringContaining('ThrottlingException')}));
	});

	it('refuses an order that it does not know', () => {
		expect(tftrace('calls', path, '--sort', 'size')).toMatchObject({
			status: 2,
			stderr: expect.stringContaining('trouble'),
		});
	});
});

describe('the view', () => {
	const open = async () => openExplorer(await openFixture('http-calls'), {columns: 80, rows: 24}).press('5');

	it('puts trouble first, and groups by resource on request', async () => {
		const explorer = await open();
		expect(explorer.selected()).toContain('CreateLogStream');
		expect(explorer.press('r').selected()).toContain('aws_cloudwatch_log_stream.unanswered');
	});

	it('opens a call on its status and its indented body, with the headers folded', async () => {
		const explorer = (await open()).press(`fthrottl${key.enter}${key.enter}${key.enter}`);
		expect(explorer.selected()).toContain('400 ThrottlingException');
		expect(explorer.screen()).toMatch(/headers? folded[^\n]*\n│ +\{ +│\n│ +"__type"/);
		expect(explorer.screen()).not.toContain('content-type');
		expect(explorer.press('H').screen()).toContain('content-type');
	});
});
