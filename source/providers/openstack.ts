import {jsonText} from './defaults.ts';
import type {Provider} from './provider.ts';

export const openstack: Provider = {names: /^openstack$/, logsInParts: true, errorMessages: [jsonText('faultstring')]};

/** Its client descends from OpenStack's. */
export const huawei: Provider = {
	names: /^huaweicloud$/,
	logsInParts: true,
	logsAfterwards: true,
	errorMessages: [jsonText('error_msg')],
};
