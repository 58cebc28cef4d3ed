/** Why one node waits for another. Only `reference` edges come from the user's configuration. */
export type EdgeCause =
	| 'reference'
	| 'provider'
	| 'provisioner'
	| 'module'
	| 'destroy order'
	| 'create_before_destroy'
	| 'instance'
	| 'close'
	| 'ordering';

type Transformer = {names: string; does: string; cause?: EdgeCause};

const transformers: Transformer[] = [
	{
		names: 'Config FlatConfig',
		does: 'Puts a node in the graph for each resource block in the configuration.',
		cause: 'reference',
	},
	{names: 'RootVariable', does: 'Adds the input variables of the root module.'},
	{names: 'ModuleVariable', does: 'Adds the input variables of each child module.'},
	{names: 'Module', does: 'Adds a node for each module call, so that its source can be loaded.'},
	{names: 'Local', does: 'Adds the local values.'},
	{names: 'Output', does: 'Adds the outputs.'},
	{names: 'State', does: 'Adds objects that the state holds, such as deposed ones left by a replacement.'},
	{
		names: 'Diff',
		does: 'Adds a node for each change in the plan, behind the resource that it belongs to.',
		cause: 'instance',
	},
	{names: 'Deferred', does: 'Adds the changes that the plan put off until a later run.', cause: 'instance'},
	{
		names: 'Orphan OrphanResource OrphanResourceInstance',
		does: 'Adds what the state has but the configuration no longer does.',
	},
	{
		names: 'OrphanResourceCount OrphanResourceInstanceCount',
		does: 'Adds instances that count or for_each no longer calls for.',
	},
	{
		names: 'OrphanOutput AddOutputOrphan',
		does: 'Adds outputs that were deleted from the configuration, to clear them from the state.',
	},
	{
		names: 'DestroyOutput destroyRootOutput',
		does: 'Adds nodes that clear outputs from the state during a destroy.',
		cause: 'destroy order',
	},
	{names: 'RemovedModule', does: 'Adds modules that the state has but the configuration no longer does.'},
	{names: 'ResourceCount', does: 'Turns one resource into its instances.'},
	{names: 'Deposed Tainted', does: 'Adds objects that an earlier run left behind to be destroyed.'},
	{names: 'AttachState', does: 'Hands each resource its entry in the state.'},
	{names: 'AttachResourceConfig', does: 'Hands each resource its block from the configuration.'},
	{names: 'AttachProviderConfig', does: 'Hands each provider its block from the configuration.'},
	{names: 'AttachSchema', does: 'Hands each node the schema that its provider gives for it.'},
	{names: 'AttachDependencies', does: 'Notes what each resource depends on, for the state; it adds no edge.'},
	{
		names: 'attachDataResourceDependsOn attachDataResourceDependencies attachResourceDependsOn',
		does: 'Notes the depends_on of data sources, which can delay their read until the apply.',
	},
	{
		names: 'externalProvider',
		does: 'Adds providers that the caller configured outside the configuration, as tests do.',
	},
	{names: 'ProviderConfig', does: 'Adds a node for each provider block.'},
	{names: 'MissingProvider', does: 'Adds the providers that resources need but no block configures.'},
	{
		names: 'ProviderUnconfigured',
		does: 'Adds providers that are used without being configured, such as for their functions.',
	},
	{names: 'Provider', does: 'Makes each resource wait for its provider.', cause: 'provider'},
	{
		names: 'ParentProvider',
		does: "Makes a module's provider wait for the one that it inherits from.",
		cause: 'provider',
	},
	{
		names: 'ProviderFunction',
		does: "Makes whatever calls a provider's function wait for that provider.",
		cause: 'provider',
	},
	{names: 'PruneProvider', does: 'Removes providers that nothing uses.'},
	{names: 'DisableProvider', does: 'Switches off providers that only pass their settings on to modules.'},
	{
		names: 'CloseProvider',
		does: 'Adds a node that shuts each provider down once its resources are done.',
		cause: 'close',
	},
	{names: 'MissingProvisioner', does: 'Adds the provisioners that resources use.'},
	{names: 'Provisioner', does: 'Makes each resource wait for its provisioners.', cause: 'provisioner'},
	{names: 'PruneProvisioner', does: 'Removes provisioners that nothing uses.'},
	{
		names: 'CloseProvisioner',
		does: 'Adds a node that shuts each provisioner down once its resources are done.',
		cause: 'close',
	},
	{
		names: 'ModuleExpansion',
		does: 'Puts the contents of each module between a node that expands it and one that closes it.',
		cause: 'module',
	},
	{names: 'ExternalReference', does: 'Adds a node for values that a caller reads, so that they are not pruned.'},
	{
		names: 'Reference',
		does: 'Adds an edge for each reference in an expression and each depends_on.',
		cause: 'reference',
	},
	{
		names: 'DestroyEdge',
		does: 'Orders destroys: dependents go first, and an old object before its replacement.',
		cause: 'destroy order',
	},
	{names: 'ForcedCBD', does: 'Turns create_before_destroy on for whatever such a resource depends on.'},
	{
		names: 'CBDEdge CreateBeforeDestroy',
		does: 'Reorders replacements so that the new object exists before the old one goes.',
		cause: 'create_before_destroy',
	},
	{
		names: 'DestroyValueReference',
		does: 'Turns the edges of outputs and locals around for a destroy.',
		cause: 'destroy order',
	},
	{
		names: 'applyDestroyNodeReferenceFixup',
		does: 'Keeps values that a destroy needs from being evaluated too late.',
		cause: 'destroy order',
	},
	{names: 'Destroy', does: 'Adds a destroy node beside each resource.', cause: 'destroy order'},
	{names: 'Vertex', does: "Builds each module's own graph inside its node."},
	{names: 'Flatten', does: "Moves the nodes of each module's graph into the main one.", cause: 'module'},
	{names: 'Proxy', does: 'Links nodes straight through the variables and outputs between them.', cause: 'reference'},
	{names: 'PruneDestroy', does: 'Removes destroy nodes that have nothing to destroy.'},
	{names: 'PruneNoop', does: 'Removes nodes that have no work to do.'},
	{
		names: 'pruneUnusedNodes PruneUnusedValues',
		does: 'Removes variables, locals, outputs and providers that nothing left in the graph needs.',
	},
	{names: 'Targets Targeting', does: 'Removes what -target does not ask for or need, or what -exclude rules out.'},
	{names: 'TransformFilter', does: 'Removes the nodes that this kind of graph has no use for.'},
	{names: 'Query', does: 'Keeps only what the list blocks of a query need.'},
	{names: 'ActionTriggerConfig', does: 'Adds the actions that resource lifecycles trigger.', cause: 'ordering'},
	{names: 'ActionInvokePlan ActionInvokeApply', does: 'Adds the actions asked for with -invoke.', cause: 'ordering'},
	{
		names: 'ActionDiff',
		does: 'Adds the planned actions, in order around the resources that trigger them.',
		cause: 'ordering',
	},
	{
		names: 'CountBoundary',
		does: 'Adds a last node that tidies the state of resources whose count changed.',
		cause: 'close',
	},
	{names: 'policyEval', does: 'Adds a node that evaluates policies once the resources are done.', cause: 'ordering'},
	{names: 'check', does: 'Adds the check blocks.', cause: 'ordering'},
	{
		names: 'checkStart',
		does: 'Holds the data sources of check blocks back until the resources are done.',
		cause: 'ordering',
	},
	{
		names: 'variableValidation',
		does: "Adds a node for each variable's validation rules, after the variable.",
		cause: 'ordering',
	},
	{
		names: 'ephemeralResourceClose CloseableResource',
		does: 'Adds a node that closes each ephemeral resource after its last user.',
		cause: 'close',
	},
	{names: 'TestRun', does: 'Adds the run blocks of a test file, in order.', cause: 'ordering'},
	{names: 'TestVariables', does: 'Adds the variables of a test file.'},
	{names: 'TestProviders', does: 'Adds the providers of a test file.', cause: 'provider'},
	{names: 'TestStateCleanup', does: 'Adds the node that destroys what a test created.', cause: 'close'},
	{
		names: 'Root CloseRootModule CloseTestGraph',
		does: 'Adds the node that runs last, after all others.',
		cause: 'close',
	},
	{
		names: 'TransitiveReduction',
		does: 'Drops each edge that a longer path already implies; the order of work stays the same.',
	},
	{names: 'graphTransformerMulti transformDynamic', does: 'Runs a group of other steps.'},
	{names: 'Validation', does: 'Terraform checked the finished graph and refused it, most often for a cycle.'},
];

const byName = new Map(
	transformers.flatMap(transformer => transformer.names.split(' ').map(name => [name, transformer] as const)),
);

export function shortStepName(step: string): string {
	return step.replace(/Transformer$/, '');
}

export function describeStep(step: string): string | undefined {
	return byName.get(shortStepName(step))?.does;
}

export function causeOfStep(step: string): EdgeCause | undefined {
	return byName.get(shortStepName(step))?.cause;
}
