import {readFileSync} from 'node:fs';
import {gunzipSync} from 'node:zlib';
import {expect, test} from 'vitest';
import {openExplorer} from '../helpers/explorer.tsx';
import {openText} from '../helpers/logs.ts';

const demo = gunzipSync(readFileSync('examples/shop.log.gz')).toString();
const withoutIds = demo.replace(/ ?\[id=[^\]]*]/g, '');
const idOf = (address: string) => demo.match(`${address}: [^\n]*\\[id=([\\w-]+)`)?.[1] ?? 'none';
const gateway = idOf('aws_nat_gateway.main');

test('an id that the console printed finds its resource', async () => {
	const explorer = openExplorer(await openText(demo)).press(`/${gateway}`);
	expect(explorer.selected()).toBe(`❯ module.network.aws_nat_gateway.main ${gateway}`);
});

test.each([
	['aws_nat_gateway.main', 'CreateNatGateway'],
	['aws_vpc.main', 'DescribeVpcs'],
])('without the console, the id of %s finds it by its first call, and not what refers to it', async (name, call) => {
	const explorer = openExplorer(await openText(withoutIds)).press(`/${idOf(name)}`);
	expect(explorer.selected()).toBe(`❯ module.network.${name} seen in its ${call} (inferred)`);
});

test('Enter does not outrun the search of the calls', async () => {
	const explorer = await openExplorer(await openText(withoutIds)).pressAndWait(`/${gateway}\r`);
	expect(explorer.selected()).toContain('✔ module.network.aws_nat_gateway.main');
});

test('an id that no call has finds nothing', async () => {
	const explorer = openExplorer(await openText(withoutIds)).press('/nat-0123456789');
	expect(explorer.screen()).toContain('No node matches.');
});
