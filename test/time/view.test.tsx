import {expect, test} from 'vitest';
import {openExplorer} from '../helpers/explorer.tsx';
import {openFixture, openPath} from '../helpers/logs.ts';

const example = () => openPath('examples/web-stack.log');
const screenOf = async (fixture: string) =>
	openExplorer(await openFixture(fixture), {columns: 80, rows: 24})
		.press('3')
		.screen();

test('shows waiting, queued and working apart, and what bounded the walk', async () => {
	const screen = await screenOf('queue-limited');
	expect(screen).toContain('Bounded by -parallelism');
	expect(screen).toMatch(/·+░+[▓█]+/);
});

test('opens on the critical path and the longest work', async () => {
	const screen = await screenOf('queue-limited');
	for (const name of ['registry', 'image', 'service']) expect(screen).toContain(`★ terraform_data.${name} `);
	for (const name of ['certificate', 'database']) expect(screen).toMatch(new RegExp(`${name} +3\\.0s`));
});

test('sorts, filters, groups and zooms', async () => {
	const explorer = openExplorer(await example()).press('3s');
	expect(explorer.selected()).toMatch(/^★ \S*postgres 3\.0s$/);
	expect(explorer.press('/image\r').selected()).toMatch(/image 2\.5s$/);
	expect(explorer.press('/\rm').selected()).toMatch(/^★ ▸ module\.database \(2\) 4\.0s$/);
	expect(explorer.press('\rj').selected()).toContain('postgres');
	expect(explorer.press('++').screen()).toMatch(/×4[\s\S]*┬2s─+┬2\.5s/);
});

test('a visit leads to its node and to its lines', async () => {
	const explorer = openExplorer(await example()).press('3s');
	expect(explorer.press('\r').selected()).toContain('terraform_data.postgres');
	expect(explorer.press('bL').selected()).toContain('postgres": starting visit');
});

test('draws an unfinished visit as open', async () => {
	expect(await screenOf('http-calls')).toMatch(/unanswered +6\.8s ·+█+▶/);
});

test("marks a debug log's times as inferred", async () => {
	const screen = await screenOf('time/aws-debug');
	expect(screen).toContain('Ends are inferred');
	expect(screen).toMatch(/aws_ssm_parameter\.a\["key1"\] +~\d+ms/);
});
