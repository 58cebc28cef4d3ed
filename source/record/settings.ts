import {basename} from 'node:path';

/** The first argument with which `tftrace` starts itself as the copier. The log's path and the command follow. */
export const copierArgument = '--copy-console';

/** Terragrunt may be behind another program, as in `aws-vault exec prod -- terragrunt apply`. */
export function runsTerragrunt(words: readonly string[]): boolean {
	const program = words
		.map(word => basename(word))
		.find(name => /^(terraform|tofu|terragrunt)([-_][\w.-]+)?$/.test(name));
	return program?.startsWith('terragrunt') ?? false;
}

export function hasDetailedExitCode(words: readonly string[], env: NodeJS.ProcessEnv): boolean {
	const added = [env.TF_CLI_ARGS, words.includes('plan') ? env.TF_CLI_ARGS_plan : ''];
	return /(^|\s)--?detailed-exitcode(=true)?(\s|$)/.test([...words, ...added].join(' '));
}

/** The variables that turn logging on. An undefined one is taken out of the environment. */
export function loggingVariables(words: readonly string[], path: string): NodeJS.ProcessEnv {
	const logging = {TF_LOG: 'trace', TF_GRAPH_TRACE: process.env.TF_GRAPH_TRACE ?? '1'};
	if (!runsTerragrunt(words)) return {...logging, TF_LOG_PATH: path};
	// In one file, nothing would tell parallel units' records apart. On standard error Terragrunt names each line's unit,
	// but drops the records that are below its own level.
	return {...logging, TF_LOG_PATH: undefined, TG_LOG_LEVEL: 'trace'};
}
