import {cachedStream} from './cache.ts';

export const nameCount = 100_000;

const words = (text: string) => text.trim().split(/\s+/);
const types = words(`
	aws_subnet aws_vpc aws_instance aws_iam_role aws_iam_policy aws_security_group aws_route_table aws_s3_bucket
	aws_lambda_function aws_launch_configuration aws_db_instance aws_sqs_queue aws_cloudwatch_log_group
	google_compute_firewall google_storage_bucket azurerm_key_vault azurerm_virtual_network kubernetes_deployment
	helm_release cloudflare_record
`);
const common = words(`
	private public primary replica staging production network database frontend backend billing search shared vpc
	main
`);
const syllables = words(`
	ba cor del fin gra hul ix jo ken lum mar nov or pel qui ros sta tur ul ver wen xa yor zen an bri cas dor el
	fa
`);
const vocabularySize = 5000;

/** A log with one graph of distinct addresses. As in teams' own names, a few words are common and thousands rare. */
export function manyNames(): Promise<string> {
	return cachedStream(`names-${nameCount}.log`, function* () {
		let seed = 1;
		const pick = (from: string[]) => {
			seed = (seed * 48_271) % 2_147_483_647;
			return from[seed % from.length] ?? '';
		};
		const rare = Array.from({length: vocabularySize}, () => pick(syllables) + pick(syllables) + pick(syllables));
		const names = new Set<string>();
		while (names.size < nameCount)
			names.add(`module.${pick(rare)}.module.${pick(common)}.${pick(types)}.${pick(common)}_${pick(rare)}`);
		const record = (level: string, text: string) => `2025-03-04T05:06:07.000Z [${level}] ${text}\n`;
		yield record('INFO', ' Terraform version: 1.5.7');
		yield record('DEBUG', 'Building and walking plan graph for NormalMode');
		yield record('TRACE', 'Executing graph transform *terraform.ConfigTransformer');
		yield record('TRACE', 'Completed graph transform *terraform.ConfigTransformer with new graph:');
		yield [...names]
			.sort()
			.map(name => `  ${name} (expand) - *terraform.nodeExpandPlannableResource\n`)
			.join('');
		yield '  ------\n';
		yield record('DEBUG', 'Starting graph walk: walkPlan');
	});
}
