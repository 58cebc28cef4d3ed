import {fileURLToPath} from 'node:url';
import {describe, expect, it} from 'vitest';
import {parseAddress} from '../../source/terraform/address.ts';
import truth from '../fixtures/truth.json' with {type: 'json'};
import {json, text} from '../helpers/cli.ts';
import {present} from '../helpers/present.ts';

const addresses = (names: string[]) => [...new Set(names.map(name => parseAddress(name).instance))].sort();

describe.each(truth.map(entry => [[entry.log, entry.unit].filter(Boolean).join(' '), entry] as const))(
	'%s',
	(_, expected) => {
		const path = fileURLToPath(new URL(`../fixtures/${expected.log}`, import.meta.url));

		it('gets the verdict that the run had', () => {
			const run = present(json('summary', path).runs.findLast(({unit}) => unit === (expected.unit ?? null)));
			const {tool, version, outcome} = expected;
			expect(run).toMatchObject({tool, version, outcome});
			expect(addresses(run.failed)).toEqual(expected.failed.toSorted());
			expect(addresses(run.running)).toEqual(expected.running.toSorted());
			expect(addresses(run.skipped.filter(name => parseAddress(name).isResource))).toEqual(expected.skipped.toSorted());

			const [lead] = run.findings;
			if (outcome === 'completed')
				expect(run.findings.map(({message}) => message)).toEqual(expected.warning ? [expected.warning] : []);
			if (expected.cause) {
				const evidence = text('log', path, '--lines', String(present(lead).line));
				expect([present(lead).message, present(lead).detail, evidence].join('\n')).toContain(expected.cause);
			}
			if (expected.cycle) {
				const loop = present(lead).nodes.map(name => parseAddress(name).instance);
				const start = loop.indexOf(present(expected.cycle[0]));
				expect([...loop.slice(start), ...loop.slice(0, start)]).toEqual(expected.cycle);
			}
		});

		it('tells it within 80x24, with the cause', () => {
			const summary = text('summary', path);
			const rows = summary.trimEnd().split('\n');
			expect(rows.reduce((height, row) => height + Math.max(1, Math.ceil(row.length / 80)), 0)).toBeLessThan(24);
			if (expected.outcome === 'failed' && !expected.cycle) expect(summary).toContain(expected.cause);
		});
	},
);
