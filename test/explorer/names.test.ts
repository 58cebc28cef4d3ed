import fc from 'fast-check';
import {expect, test} from 'vitest';
import {cutName, labelOf, nameSpans} from '../../source/present/row.ts';
import {inNaturalOrder} from '../../source/query/natural-order.ts';
import {lineWidth, textOf} from '../../source/terminal/cells.ts';

const cut = (name: string, width: number) => textOf(cutName(nameSpans(name), width));
const logGroup = (key: string) => `module.service["${key}"].aws_cloudwatch_log_group.this`;

test.each([
	[54, 'module.service["ledger"].aws_cloudwatch_log_group.this'],
	[50, '…service["ledger"].aws_cloudwatch_log_group.this'],
	[34, 'service["ledger"].…log_group.this'],
	[24, 'service["ledger"].….this'],
])('in %i cells a name reads %s', (width, expected) => {
	expect(cut(logGroup('ledger'), width)).toBe(expected);
});

test.each([
	['module.app.terraform_data.launch_configuration', 37, 'app.…data.launch_configuration'],
	['module.app.terraform_data.launch_configuration', 30, 'app.…data.launch_configuration'],
	['module.database.random_password.master', 32, '…database.random_password.master'],
	['module.database.random_password.master', 31, 'database.…password.master'],
	['module.iam.data.aws_iam_policy_document.access', 31, 'iam.data.…document.access'],
])('%s keeps its last part in %i cells, with one ellipsis', (name, width, expected) => {
	expect(cut(name, width)).toBe(expected);
});

test('resources that share a long label keep some of their types', () => {
	const names = ['aws_iam_role', 'aws_iam_policy'].map(type => cut(`${type}.lambda_basic_execution_for_all`, 32));
	expect(new Set(names).size).toBe(2);
});

test('a folded name is cut as a name, and keeps its count', () => {
	expect(cut('module.service[*].aws_cloudwatch_log_group.this ×12', 34)).toBe('service[*].…log_group.this ×12');
});

test("a deposed object's id goes before any of its name", () => {
	expect(cut('aws_iam_role.task (destroy deposed 6c68b327)', 30)).toBe('aws_iam_role.task (deposed)');
});

test('instances stay apart at any width that a pane has', () => {
	const names = ['audit', 'auth', 'billing', 'cart', 'catalog', 'eu.west["1]'].map(key =>
		logGroup(JSON.stringify(key).slice(1, -1)),
	);
	for (let width = 18; width < 60; width++)
		expect(new Set(names.map(name => cut(name, width))).size).toBe(names.length);
});

test('a name never outgrows its room, and one that fits is whole', () => {
	const word = fc.constantFrom('module', 'data', 'a', 'aws_instance', 'ウェブ', 'a_rather_long_name');
	const key = fc.constantFrom('', '[0]', '["a.b]"]', '["a \\"quoted\\" key"]');
	const segments = fc.array(fc.tuple(word, key), {minLength: 1, maxLength: 6});
	const suffix = fc.constantFrom('', ' (destroy)', ' #1', '[');
	const property = fc.property(segments, suffix, fc.integer({min: -2, max: 90}), (parts, end, width) => {
		const name = nameSpans(parts.map(part => part.join('')).join('.') + end);
		const fitted = cutName(name, width);
		expect(lineWidth(fitted)).toBeLessThanOrEqual(Math.max(0, width));
		if (lineWidth(name) <= width) expect(fitted).toEqual(name);
	});
	fc.assert(property, {seed: 3, numRuns: 2000});
});

test.each([
	['provider["registry.terraform.io/hashicorp/aws"].prod', 'provider aws.prod'],
	['provider.aws (close)', 'provider aws (close)'],
	['module.app.provider["registry.opentofu.org/hashicorp/aws"]', 'module.app.provider aws'],
	['aws_iam_saml_provider.main', 'aws_iam_saml_provider.main'],
	['module.provider.aws_vpc.main', 'module.provider.aws_vpc.main'],
])('%s is called %s', (name, label) => {
	expect(labelOf(name)).toBe(label);
});

test('numbers in names sort by their value', () => {
	expect(inNaturalOrder(['b[10]', 'b[2]', 'a10', 'a9'], name => name)).toEqual(['a9', 'a10', 'b[2]', 'b[10]']);
});
