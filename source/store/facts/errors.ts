import type {Node} from '../node.ts';
import type {Plugin} from './calls.ts';
import type {Walk} from './walks.ts';

export type NodeError = {
	line: number;
	message: string;
	node: Node | undefined;
	/** Whether the node is deduced from neighbouring lines. */
	isInferred: boolean;
	/** `hint` only suggests a failure, and counts where the version logs nothing better. */
	weight: 'error' | 'warning' | 'hint';
	walk: Walk | undefined;
};

export type Diagnostic = {
	line: number;
	origin: 'console' | 'provider';
	isError: boolean;
	summary: string;
	detail: string;
	/** The instance that it names. */
	address?: string;
	/** Such as `main.tf:8`. */
	location?: string;
	/** The block that it points into, without its module: `aws_instance.web`, or only the type. */
	block?: string;
};

export type Crash = {
	line: number;
	kind: 'panic' | 'signal' | 'exit';
	message: string;
	/** Missing where Terraform itself crashed. */
	plugin: Plugin | undefined;
	frame?: {call: string; location: string; line: number};
};
