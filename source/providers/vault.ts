import type {Provider} from './provider.ts';

export const vault: Provider = {
	names: /^vault$/,
	errorMessages: [/"errors": ?\[\s*"(?:\d+ errors? occurred:\\n\\t\* )?((?:[^"\\]|\\.){1,8000})"/],
	// Vault's dumps leave bodies out by default, so its error's own text is what names the request.
	denials: [/URL: (?<action>[A-Z]+) \w+:\/\/[^/\s]+(?<resource>[^\s?]+)\S*\s+Code: 403/],
};
