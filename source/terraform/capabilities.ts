export type Tool = 'Terraform' | 'OpenTofu';

/** What a version logs, where versions differ. A log with no banner is taken to be of a current version. */
export type Capabilities = {
	/** From 0.12, lines show when a visit gets its parallelism slot. */
	logsSlots: boolean;
	/** From 0.12, a plugin's exit says why. Before, plugins live until the run shuts down. */
	logsExitReasons: boolean;
	/** From 0.12, `TF_LOG`'s level keeps or drops whole lines. Before, it takes chunks of any length. */
	filtersByLine: boolean;
	/** From 0.13, a module can have `count` or `for_each`. */
	hasModuleKeys: boolean;
	/** From 0.14 to 1.0, core logs no errors. */
	logsErrors: boolean;
	/** From 1.2, a plan with no error is followed by a check of its apply graph, or by a line that skips it. */
	checksPlans: boolean;
	/** From 0.12 to 0.14, each provisioner's process writes a banner of its own into the log. */
	hasChildBanners: boolean;
	/** Through 0.12, ordering the destroys builds a second graph, whose nodes are logged as if they were created. */
	graphsDestroysTwice: boolean;
	/** From 1.1, work that an interrupt cuts short logs an error. Before, it may end as if it were done. */
	logsStoppedWork: boolean;
	/** From 1.2, each plan with changes builds an apply graph. In Terraform 1.3 it also holds what does not change. */
	graphsEachPlan: boolean;
	/** From Terraform 1.10, the instances of one resource share a name in a destroy plan. */
	repeatsDestroyNames: boolean;
};

/** A number that orders minor releases. */
const release = (major: number, minor: number) => major * 1000 + minor;

type Program = {tool: Tool; version: string | undefined};

let latest: (Program & {capabilities: Capabilities}) | undefined;

/** Some callers ask for each of thousands of calls, and a log is mostly of one version. */
export function capabilitiesOf({tool, version}: Program): Capabilities {
	if (latest?.tool !== tool || latest.version !== version)
		latest = {tool, version, capabilities: workedOut({tool, version})};
	return latest.capabilities;
}

function workedOut({tool, version}: Program): Capabilities {
	const [major = 0, minor = 0] = version?.split('.', 2).map(part => Number.parseInt(part, 10)) ?? [];
	const own = version === undefined ? Number.POSITIVE_INFINITY : release(major, minor);
	const since = (major: number, minor: number) => own >= release(major, minor);
	return {
		logsSlots: since(0, 12),
		logsExitReasons: since(0, 12),
		filtersByLine: since(0, 12),
		hasModuleKeys: since(0, 13),
		logsErrors: !since(0, 14) || since(1, 1),
		checksPlans: since(1, 2),
		hasChildBanners: since(0, 12) && !since(0, 15),
		graphsDestroysTwice: !since(0, 13),
		logsStoppedWork: since(1, 1),
		graphsEachPlan: since(1, 2) && own !== release(1, 3),
		repeatsDestroyNames: tool === 'Terraform' && since(1, 10),
	};
}
