import {header, jsonWord} from './defaults.ts';
import type {Provider} from './provider.ts';

export const google: Provider = {
	names: /^google(?:-beta)?$/,
	// A rate limit can come with the status PERMISSION_DENIED.
	errorCodes: [/"reason": ?"(\w*rate_?limit_?exceeded)"/i, jsonWord('status'), jsonWord('reason')],
	requestIds: [header('x-guploader-uploadid')],
	throttling: [/^RESOURCE_EXHAUSTED$/],
	states: [/"(done)": ?(true|false)/],
	denials: [
		/(?<!\S)(?<principal>\S+) does not have (?<action>\w+\.[\w.]+) access to (?:the )?(?<resource>[^.]+)/,
		/Required '(?<action>[\w.]+)' permission for '(?<resource>[^']+)'/,
		/Permission ['"]?(?<action>\w+\.[\w.]+)['"]? denied(?: on (?:resource )?['"](?<resource>[^'"]+)['"])?/,
	],
	identityMessages: {
		'Authenticating using ': ({rest}) => ({credentials: rest.replace(/\.{3}$/, '')}),
		'Terraform is using this identity: ': ({rest}) => ({principal: rest}),
		'Terraform is configured with service account impersonation': ({rest}) => ({
			principal: /original identity: ([^\s,]+)/.exec(rest)?.[1],
			role: /impersonated identity: (\S+)/.exec(rest)?.[1],
		}),
	},
	credentialSources: [[/^DefaultClient/, 'application default credentials']],
};
