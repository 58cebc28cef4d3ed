import {expect, it} from 'vitest';
import {text} from '../helpers/cli.ts';
import {fixturePath, fixtureText, tempFile} from '../helpers/logs.ts';

const example = 'examples/web-stack.log';

it('tells how a node ended, then its plan, its time and what it depends on', () => {
	const story = text('history', example, 'migration');
	expect(story).toMatch(
		/local-exec provisioner error.*password authentication failed.*Planned: create.*worked .*Depends on\n.*postgres/s,
	);
	expect(story).not.toContain('added by');
	expect(text('history', example, 'migration', '--all')).toContain('added by Config');
});

it('names the failure that a node was skipped for', () => {
	expect(text('history', example, 'launch conf')).toContain(
		'○ skipped: module.database.terraform_data.migration failed',
	);
});

it('counts the instances of a block by state', () => {
	expect(text('history', fixturePath('many-instances-1.15.5'), 'terraform_data.volume')).toMatch(/✖ 200 failed/);
});

const shop = 'examples/shop.log.gz';

it('counts a replaced resource once, and keeps deletions apart from what needs it', () => {
	const story = text('history', shop, 'launch conf');
	expect(story).toMatch(/^✔ done in the apply walk/m);
	expect(story).toMatch(/Needed by\n {2}module\.app\.aws_autoscaling_group\.web\n {2}3 deletions, /);
	for (const line of story.split('\n')) expect(line.length).toBeLessThanOrEqual(80);
});

it('says once how a resource ended, in the word that the changes use', () => {
	expect(text('history', shop, 'role_policy').match(/skipped|not reached/g)).toEqual(['skipped']);
	expect(text('changes', shop)).toContain('Apply: ✖ 1 failed, ○ 2 skipped, ✔ 8 done');
});

it('leaves out what a provider computed unlike its plan, where nothing came of it', () => {
	expect(text('history', shop, 'egress_ip')).not.toContain('came back');
	expect(text('history', shop, 'egress_ip', '--json')).toContain('"version"');
});

it('tells of all the instances of a block that only the console names', () => {
	const console = tempFile(
		[
			'a_x.disk[0]: Creating...',
			'a_x.disk[1]: Creating...',
			'a_x.disk[0]: Creation complete after 0s [id=a]',
			'a_x.disk[1]: Still creating... [10s elapsed]',
			'',
		].join('\n'),
	);
	expect(text('history', console, 'a_x.disk')).toMatch(
		/2 instances\n {2}[◐●] a_x\.disk\[1\].*\n {2}✔ a_x\.disk\[0\] · <1s/,
	);
});

it('takes the last change of a completed debug log for done', () => {
	expect(text('history', fixturePath('endings/apply-1.3.9-debug-path'), 'null_resource.server')).toContain('✔ done');
});

it('does not take a visit for done that an old version ended after a stop', () => {
	const stopped = fixtureText('changes/old-0.12.31-apply').replace(
		/^(\S+ \S+) .*Starting graph walk: walkApply$/m,
		'$&\n$1 [WARN] terraform: Stop called, initiating interrupt sequence',
	);
	const story = text('history', tempFile(stopped), 'null_resource.more[2]');
	expect(story).toContain('· not reached');
	expect(story).not.toMatch(/done|worked/);
});

it("folds a resource's calls", () => {
	const {stories} = JSON.parse(
		text('history', fixturePath('http-calls'), 'aws_cloudwatch_log_stream.unanswered', '--json'),
	);
	expect(stories).toMatchObject([{nodes: [{state: 'running'}], calls: [{operation: 'CreateLogStream'}]}]);
});

it('forgives a swap in a short word, and finds a resource by its cloud id', () => {
	expect(text('find', example, 'iamge')).toMatch(/^module\.app\.terraform_data\.image/);
	const [, name, id] = /^(\S+): Creation complete .*\[id=(\S+)\]/m.exec(text('log', example)) ?? [];
	expect(text('find', example, String(id)).split(' ')[0]).toBe(name);
});
