import {fileURLToPath} from 'node:url';
import fc from 'fast-check';
import {assert, describe, expect, it} from 'vitest';
import {holdersOf, type Interval, narrowed} from '../../source/query/calls/callers/matching.ts';
import {callerOf, callsOf} from '../../source/query/calls/callers.ts';
import type {Trace} from '../../source/store/trace.ts';
import {applyOf, banner, logOf, record} from '../answers/synthetic.ts';
import {fixtureText, openFixture, openPath, openText} from '../helpers/logs.ts';
import {scoreCallers} from './score-callers.ts';

const recordOf = (name: string) => fileURLToPath(new URL(`../fixtures/time/${name}.server.txt.gz`, import.meta.url));

const vertex = (name: string, event: string, seconds: number) =>
	record('TRACE', `vertex ${JSON.stringify(name)}: ${event}`, seconds);

function callersIn(trace: Trace) {
	const [run] = trace.store.runs;
	assert(run);
	return run.calls.requests.map(request => {
		const caller = callerOf(trace, run, request);
		return `${caller?.certainty} ${caller?.address ?? caller?.candidates.map(({name}) => name)}`;
	});
}

describe("against the server's record", () => {
	it.each([
		['aws', 'aws', 0.95],
		['aws-debug', 'aws', 0.7],
		['kubernetes', 'kubernetes', 0.5],
	])('%s has no wrong caller', async (log, server, share) => {
		const {right, listed, ...rest} = scoreCallers(await openFixture(`time/${log}`), recordOf(server));
		expect(rest).toEqual({block: 0, unnamed: 0, wrong: 0});
		expect(right / (right + listed)).toBeGreaterThan(share);
	});

	it('a log that is cut anywhere has no wrong caller', async () => {
		const lines = fixtureText('time/aws').split('\n');
		const first = lines.findIndex(line => line.includes('Starting apply for'));
		for (let end = first; end < lines.length; end += 97) {
			const trace = await openText(lines.slice(0, end).join('\n'));
			expect(scoreCallers(trace, recordOf('aws')).wrong, `cut at ${end}`).toBe(0);
		}
	});
});

it("a block's calls are those of its instances", async () => {
	const trace = await openFixture('time/aws');
	const [run] = trace.store.runs;
	const [block, instance] = ['', '["key1"]'].map(key => trace.store.nodes.find(`aws_ssm_parameter.a${key}`));
	assert(run && block && instance);
	const own = callsOf(trace, run, [instance]);
	expect(own.flatMap(call => ('operation' in call ? call.operation : []))).toContain('PutParameter');
	expect(new Set(own.map(call => callerOf(trace, run, call)?.address))).toEqual(new Set([instance.name]));
	expect(callsOf(trace, run, [block])).toEqual(expect.arrayContaining(own));
});

describe('two instances that work at the same time', () => {
	const names = ['acme_disk.d["red"]', 'acme_disk.d["blue"]'];
	const request = (path: string, id: number) =>
		record(
			'DEBUG',
			`provider.terraform-provider-acme_v1.0.0: HTTP Request Sent: http.method=PUT ` +
				`http.url=https://acme.test/${path} tf_req_id=${id} tf_rpc=ApplyResourceChange tf_resource_type=acme_disk`,
			1,
		);
	const callersWith = async (paths: string[], ...console: string[]) => {
		const log = logOf(banner('apply'), applyOf(Object.fromEntries(names.map(name => [name, []]))), [
			...names.map(name => vertex(name, 'starting visit (*terraform.NodeApplyableResourceInstance)', 0)),
			...names.map(name => record('INFO', ` Starting apply for ${name}`)),
			...paths.map(request),
			...console,
			...names.map(name => vertex(name, 'visit complete', 2)),
		]);
		return callersIn(await openPath(log));
	};

	it('are both listed where nothing tells them apart', async () => {
		expect(await callersWith(['one', 'two'])).toEqual([`several ${names}`, `several ${names}`]);
	});

	it('are told apart by their keys', async () => {
		expect(await callersWith(['disk-blue', 'disk-red'])).toEqual([`key ${names[1]}`, `key ${names[0]}`]);
	});

	it('are not told apart by a key that both requests hold', async () => {
		expect(await callersWith(['red/one', 'red/two'])).toEqual([`several ${names}`, `several ${names}`]);
	});

	it("are told apart by the console's id", async () => {
		const done = `${names[0]}: Creation complete after 1s [id=zone/two]`;
		expect(await callersWith(['one', 'two'], done)).toEqual([`key ${names[1]}`, `key ${names[0]}`]);
	});
});

describe('instances that were refreshed in turn, and then change at the same time', () => {
	const names = ['acme_disk.d[0]', 'acme_disk.d[1]'];
	const paths = ['first', 'second'];
	const request = (rpc: string, path: string, seconds: number) =>
		record(
			'DEBUG',
			`provider.terraform-provider-acme_v1.0.0: HTTP Request Sent: http.method=POST ` +
				`http.url=https://acme.test/${path} tf_req_id=${rpc}-${path} tf_rpc=${rpc} tf_resource_type=acme_disk`,
			seconds,
		);
	const changersOf = async (nodes: string[]) => {
		const log = logOf(
			banner('apply'),
			record('DEBUG', 'Starting graph walk: walkPlan'),
			...names.map((name, index) => [
				vertex(name, 'starting visit (*terraform.NodePlannableResourceInstance)', index * 3),
				record('TRACE', `NodeAbstractResourceInstance.refresh for ${name}`, index * 3),
				request('ReadResource', `${paths[index]}`, index * 3 + 1),
				vertex(name, 'visit complete', index * 3 + 2),
			]),
			record('DEBUG', 'Starting graph walk: walkApply', 6),
			nodes.map(node => vertex(node, 'starting visit (*terraform.NodeApplyableResourceInstance)', 6)),
			names.map(name => record('INFO', ` Starting apply for ${name}`, 6)),
			paths.toReversed().map(path => request('ApplyResourceChange', path, 7)),
			nodes.map(node => vertex(node, 'visit complete', 8)),
		);
		return callersIn(await openPath(log)).slice(names.length);
	};

	it('are told apart by what they read, if they are deleted', async () => {
		expect(await changersOf(names.map(name => `${name} (destroy)`))).toEqual([`key ${names[1]}`, `key ${names[0]}`]);
	});

	it("are both listed otherwise, since one may take the other's name", async () => {
		expect(await changersOf(names)).toEqual([`several ${names}`, `several ${names}`]);
	});
});

describe('requests without ids', () => {
	const group = 'https://management.azure.test/subscriptions/1/resourceGroups/g/providers/Microsoft.Network';
	const request = (method: string, path: string, seconds: number) =>
		record(
			'DEBUG',
			'provider.terraform-provider-azurerm_v4.0.0: Sending HTTP Request: ' +
				`tf_http_req_method=${method} tf_http_req_uri=${group}/${path} tf_http_trans_id=${seconds}`,
			seconds,
		);
	const begins = (name: string, seconds: number) => [
		vertex(name, 'starting visit (*terraform.NodeApplyableResourceInstance)', seconds),
		record('INFO', ` Starting apply for ${name}`, seconds),
	];
	const [network, first, second] = ['azurerm_virtual_network.n', 'azurerm_subnet.s[0]', 'azurerm_subnet.s[1]'];

	it('go to the instance whose type and span fit all the requests about their object', async () => {
		const log = logOf(banner('apply'), applyOf({[network]: [], [first]: [], [second]: []}), [
			...[network, first, second].flatMap(name => begins(name, 0)),
			request('PUT', 'virtualNetworks/new?api-version=1', 1),
			request('PUT', 'virtualNetworks/old/subnets/x', 2),
			request('PUT', 'virtualNetworks/old/subnets/y', 3),
			request('GET', 'virtualNetworks/old', 4),
			vertex(first, 'visit complete', 5),
			request('GET', 'virtualNetworks/old/subnets/x', 6),
			...[network, second].map(name => vertex(name, 'visit complete', 7)),
		]);
		expect(callersIn(await openPath(log))).toEqual([
			`object ${network}`,
			`object ${second}`,
			`object ${first}`,
			`several ${[network, first, second]}`,
			`object ${second}`,
		]);
	});
});

describe('matching', () => {
	const interval = (start: number, end: number): Interval => ({line: start, time: start, endLine: end, endTime: end});
	const byLine = (a: Interval, b: Interval) => a.line - b.line;

	/** Every way to give each call a span of its own. */
	function pairings(holders: Interval[][], taken: Interval[] = []): Interval[][] {
		const choices = holders[taken.length]?.filter(span => !taken.includes(span));
		return choices ? choices.flatMap(span => pairings(holders, [...taken, span])) : [taken];
	}

	it('keeps exactly the spans that a call has in some complete pairing', () => {
		const work = fc.record({
			start: fc.nat(20),
			lead: fc.nat(5),
			length: fc.nat(9),
			lag: fc.nat(5),
			calls: fc.boolean(),
		});
		fc.assert(
			fc.property(fc.array(work, {maxLength: 7}), works => {
				const spans = works.map(({start, lead, length, lag}) => interval(start, start + 1 + lead + length + lag));
				const calls = works
					.filter(({calls}) => calls)
					.map(({start, lead, length}) => interval(start + 1 + lead, start + 1 + lead + length));
				const holders = holdersOf(calls.sort(byLine), spans.sort(byLine));
				const all = pairings(holders);
				expect(narrowed(holders)).toEqual(
					holders.map((own, call) => own.filter(span => all.some(pairing => pairing[call] === span))),
				);
			}),
			{numRuns: 500},
		);
	});

	it('claims nothing where there are more calls than spans', () => {
		const holders = holdersOf([interval(2, 3), interval(4, 5), interval(12, 13)], [interval(1, 9), interval(11, 19)]);
		expect(narrowed(holders)).toEqual([undefined, undefined, [interval(11, 19)]]);
	});

	it('keeps a bounded list of spans that never end', () => {
		const size = 5000;
		const spans = Array.from({length: size}, (_, at) => interval(at * 2, size * 3));
		const calls = spans.map(({line}) => interval(line + 1, line + 1));
		expect(Math.max(...holdersOf(calls, spans).map(({length}) => length))).toBeLessThanOrEqual(200);
		expect(holdersOf(calls, spans, true)).toEqual(spans.map(span => [span]));
	});
});
