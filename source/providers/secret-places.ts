/** A field that exists to hold secrets, so that every value in it is one, whatever its key. */
export type SecretPlace = {
	kind: string;
	/** The field's name, in lower case and without separators. */
	name: RegExp;
	/** What must stand on the field's line, or open the object around it. For names that are ordinary elsewhere. */
	within?: RegExp;
	/** Every match of `within`, or else of `name`, holds one of these, in some letter case. */
	hints: readonly string[];
};

export const secretPlaces: readonly SecretPlace[] = [
	{
		kind: 'Kubernetes Secret',
		name: /^(?:string|binary)?data$/,
		within: /v1\.Secret(?:List)?\{|\b[kK]ind\\*"? *[:=] ?[\w.<(]*\\*"?Secret(?:List)?\b|"kubernetes_secret(?:_v1)?/,
		hints: [String.raw`1\.secret`, 'kind', 'es_secret'],
	},
	{kind: 'Kubernetes Secret', name: /^stringdata$|^dockerconfigjson$/, hints: ['stringdata', 'dockerconfig']},
	{kind: 'Helm value', name: /^setsensitive$/, hints: ['setsens', 'set_sens']},
	{
		kind: 'environment value',
		name: /^variables$/,
		within: /\b[eE]nvironment(?:\\*"? ?[:=]? ?\[?\{|(?:\[0\]|\.0)\.variables)/,
		hints: ['environment'],
	},
	{
		kind: 'environment value',
		name: /environmentvariables$|^appsettings$|^configvars$/,
		hints: ['environment', 'appsett', 'app_sett', 'g_vars'],
	},
	{
		kind: 'user data',
		name: /^(?:userdata(?:base64)?|customdata)$|startupscript$/,
		hints: ['userdata', 'user[_-]data', 'customdata', 'custom_data', 'startup'],
	},
	{kind: 'Vault secret', name: /^data$/, within: /"lease_id\\*": ?/, hints: ['lease_id']},
];
