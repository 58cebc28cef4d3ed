/** The parts of Terraform and OpenTofu that put their name and a colon before a message. No provider has such names. */
const labels = String.raw`
	\w+Transformer2? [eE]val[A-Z][\w.]+ [nN]ode[A-Z][\w.]+ graphNode\w+ Orphan\w+(?:\([\w-]+\))? ephemeralResource\w+
	Test(?:Command|FileRunner|StateManager|SuiteRunner) Meta\.Backend\w* Config\.Verify\w+ Context\.\w+ BuiltinEvalContext
	GRPCProvi(?:der|sioner)(?:\.v6)? (?:terraform|tofu)\.(?:NewContext|contextPlugins) tftrace ModuleInstaller LoadSchemas
	(?:statemgr|states|refactoring|providercache|getproviders)\.[\w.]+ modsdir backend/\w+ states/remote dag/walk
	OpenTelemetry ReportCheckableObjects [pP]repareFinalInputVariableValue [uU]pgradeResourceState\w* applyProvisioners
	checkPlannedChange expandResourceImports importResolver managedResourceExecute maybeTainted planDataSource
	pruneUnusedNodes readDataSource readDiff (?:[rR]ead|write)ResourceInstanceState\w* reducePlan transformResourceState
	writeChange
`;

/** What go-plugin says in core. Its logger's name is no proof, since a provider's own is called `provider` too. */
const pluginOpenings = String.raw`
	configuring client automatic mTLS|starting plugin|using plugin|error closing client|error encountered while scanning|
	plugin (?:started|exited|process exited|address|failed to exit|received interrupt)|received (?:EOF, stopping|data\b)|
	waiting for (?:RPC address|stdio data|all plugin processes)
`;

/** How core's other messages open. */
const openings = String.raw`
	(?:Terraform|OpenTofu|Go runtime) version: |using github\.com/\S+ v\d|CLI (?:command )?args: |TF_CLI_ARGS\w* value: |
	Std(?:in|out|err) is (?:not )?a terminal|Checkpoint (?:disabled|error)|Log levels other than TRACE|CLI Config is |
	Attempting to open CLI config|File doesn't exist, but doesn't need to|(?:Loading|Not reading) CLI config|
	Adding temp file log sink|created provider logger|(?:Explicit|Selected) provider installation |Discovered plugin: |
	ignoring non-existing provider search|will search for provider plugins|(?:init: overriding p|P)rovider plugin search|
	checking for provi(?:der|sioner) in |found (?:provider "|valid plugin: |local version )|plugin requirements: |
	matched "~" version |module source: "|Module installer: |(?:Attempting to acquire|Releasing) global provider|
	Service discovery for |Failed to read plugin lock file|Found the config directory|Error loading schema|
	Provider \S+ is overridden (?:by|to) |"~" is a registry module|plugin6?\.\(\*\w+\)\.\w+|
	New state was assigned lineage|Preserving existing state lineage|Initializing remote state|accessing remote state|
	State storage \*|Writing state output|No state, no |No managed resources in state|Failed to persist state after |
	command: (?:asking for input|backend |empty \w+ config|initializing local backend|no data state file)|
	(?:terraform|tofu): (?:building graph|Stop called|run context|stop complete|waiting for graceful|real graph|shadow )|
	(?:\(graphTransformerMulti\) )?(?:Executing|Completed) graph transform|Graph after step |Graph validation failed|
	Starting (?:shadow )?graph walk: |Shadow graph |Building and walking |building (?:apply )?graph |cloud: starting |
	vertex ["']|vertex ~: (?:walking|evaluating|(?:static )?expanding)|\[walk[A-Z]\w+\] (?:Entering|Exiting) eval|
	\w+Transformer (?:starting|complete)|Attach(?:ing)? (?:provider|resource) (?:request|config|state)|
	Not attaching any |Not fixing up |Not including "|Removing "~", filtered|Resource (?:instance )?state not found|
	Expanding (?:local|output): adding |output dep: |adding (?:implicit|missing) provider|config transformer skipped|
	pruning (?:proxy|unused) \S*provider|Pruning provider with no dependencies|Context: requesting providers|
	Resol(?:ved|ving) provider key|no schema (?:for|is attached)|No provider meta schema|skipping FixUpBlockAttrs|
	(?:Re-v|V)alidating config for |ValidateProviderConfig from "|buildProviderConfig for |EvalContext\.Evaluate for |
	NodeAbstractResour?ceInstance\.\w+ (?:for|to) |Provider "~" produced |ignoring dynamic block: |unexpected data|
	Plan is (?:not )?(?:applyable|complete|incomplete)|Planning encountered errors|no planned changes, skipping|
	Refresh is really just plan|Applying a no-op|Starting apply for |Early exit triggered by hook|setValue: Saving |
	ReplaceTriggeredBy forcing replacement|Interpolating computed map|Setting Unknown Variable Value|
	terraform provider cannot |resource ~ using provider |creating ~ \(destroy\)|~ \(destroy\) depends on |
	apply: ~: executing Apply|plan: ~ treating \w+ change|refresh: ~: no state|(?:~: )?eval: \*?(?:terraform|tofu)\.|
	~: (?:applying the planned \w+ change|apply errored, but |Deprecated: )
`;

/** A `~` stands for a name. */
const anyOf = (lines: string) => lines.replace(/\n\t?/g, '').replaceAll('~', '.{1,2000}?');

const wording = new RegExp(
	`^(?:(?:${labels.trim().split(/\s+/).join('|')}): |${anyOf(openings)}|` +
		String.raw`(?:(?:provider|provisioner|plugin)(?:\.stdio)?: )?(?:${anyOf(pluginOpenings)}))`,
);

/**
 * Whether a message opens as one of core's own does. A provider that is run by hand or by its acceptance tests logs
 * with no name, in core's envelope, so only the wording tells the two apart.
 */
export function hasCoreWording(message: string): boolean {
	return wording.test(message);
}
