import {header, jsonText} from './defaults.ts';
import type {Provider} from './provider.ts';

const client = /The client '(?<principal>[^']+)' with object id '[^']*' does not have authorization/;
const deed = / to perform action '(?<action>[^']+)' over scope '(?<resource>[^']+)'/;

export const azure: Provider = {
	names: /^(?:azurerm|azuread|azapi|azurestack|backend-azure)$/,
	errorCodes: [header('x-ms-error-code')],
	requestIds: [header('x-ms-request-id|request-id')],
	throttling: [/^(?:ServerBusy|RetryableErrorDueToTooManyCalls)/],
	states: [/"(provisioningState)": ?"(\w{1,60})"/],
	denials: [new RegExp(client.source + deed.source)],
	identityMessages: {
		'Using client ID from Azure CLI: ': ({rest}) => ({
			credentials: 'Azure CLI',
			principal: `client ${rest.replaceAll('"', '')}`,
		}),
		'az-cli invocation: az account get-access-token': () => ({credentials: 'Azure CLI'}),
		'Generated Provider Correlation Request Id: ': ({rest}) => ({correlationId: rest}),
		'AzureAD Provider access token claims: ': ({rest}) => ({
			principal: (jsonText('upn|app_displayname').exec(rest) ?? jsonText('appid|oid').exec(rest))?.[1],
			account: jsonText('tid').exec(rest)?.[1],
		}),
	},
};
