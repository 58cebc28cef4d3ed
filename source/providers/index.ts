import {aws} from './aws.ts';
import {azure} from './azure.ts';
import {defaults} from './defaults.ts';
import {google} from './google.ts';
import {kubernetes} from './kubernetes.ts';
import {huawei, openstack} from './openstack.ts';
import type {Provider} from './provider.ts';
import {vault} from './vault.ts';

export const providers: Provider[] = [aws, azure, google, huawei, kubernetes, openstack, vault];

/** By a plugin's short name. */
export function providerNamed(name: string): Provider {
	return providers.find(({names}) => names.test(name)) ?? defaults;
}
