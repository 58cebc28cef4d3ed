import {cachedStream} from './cache.ts';

export const callCount = 1_000_000;
const callsPerRpc = 10;
const start = Date.parse('2025-03-04T05:06:07Z');

/** A debug log of answered requests, each with only the fields that tell it apart. */
export function manyCalls(): Promise<string> {
	const record = (time: number, text: string) => `${new Date(start + time).toISOString()} ${text}\n`;
	const exchange = (call: number) => {
		const head = '[DEBUG] provider.terraform-provider-aws_v6.46.0: HTTP';
		const id = `${String(Math.floor(call / callsPerRpc)).padStart(8, '0')}-4b44-2854-c582-525de9051a66`;
		const fields = `rpc.method=S3/HeadObject tf_req_id=${id} tf_resource_type=aws_s3_object tf_rpc=ReadResource`;
		return (
			record(call * 2, `${head} Request Sent: http.method=HEAD http.url=https://s3.example/b/${call} ${fields}`) +
			record(call * 2 + 1, `${head} Response Received: http.status_code=200 ${fields}`)
		);
	};
	return cachedStream(`calls-${callCount}.log`, function* () {
		yield record(0, '[INFO]  Terraform version: 1.15.5');
		yield record(0, '[INFO]  CLI args: []string{"terraform", "plan"}');
		yield record(0, '[DEBUG] Starting graph walk: walkPlan');
		for (let first = 0; first < callCount; first += callsPerRpc)
			yield Array.from({length: callsPerRpc}, (_, index) => exchange(first + index)).join('');
	});
}
